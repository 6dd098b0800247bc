package dev.joist.inference;

import dev.joist.core.text.Option;

/**
 * Who reads a run's messages: a Java program or a user of the command. This decides whether a
 * message names an option as a builder method or as a flag.
 */
public enum Caller {
  /** A program, which is told of builder methods such as {@code Validator.Builder.allow}. */
  JAVA,
  /** A user of the command, who is told of flags such as {@code --allow}. */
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
