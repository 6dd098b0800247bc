package dev.joist.inference;

import dev.joist.core.text.Option;

/** Who reads a run's messages, which decides how they name an option. */
public enum Caller {
  /** A program, which is told of builder methods such as {@code Validator.Builder.allow}. */
  JAVA,
  /** A user of the command, who is told of flags such as {@code --allow}. */
  COMMAND;

  /** Returns one of Joist's messages with its options named for this caller. */
  public String word(String message) {
    return switch (this) {
      case JAVA -> Option.forJava(message);
      case COMMAND -> Option.forCommand(message);
    };
  }
}
