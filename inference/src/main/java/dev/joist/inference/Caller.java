package dev.joist.inference;

import dev.joist.core.text.Option;

/**
 * The audience of a run's messages: a Java program or a command-line user. A message that mentions
 * an option shows the builder method to a program, and the flag to a command-line user.
 */
public enum Caller {
  /** A Java program. Messages name builder methods such as {@code Validator.Builder.allow}. */
  JAVA,
  /** A command-line user. Messages name flags such as {@code --allow}. */
  COMMAND;

  /**
   * Replaces each option placeholder in a message with the name that this caller knows: a builder
   * method or a flag.
   */
  public String word(String message) {
    return switch (this) {
      case JAVA -> Option.forJava(message);
      case COMMAND -> Option.forCommand(message);
    };
  }
}
