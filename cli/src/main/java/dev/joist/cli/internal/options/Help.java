package dev.joist.cli.internal.options;

import dev.joist.core.text.Words;
import java.util.List;
import java.util.stream.Collectors;

/** The two lengths of help. {@code -h} fits a screen of 24 lines, and {@code --help} is whole. */
public enum Help {
  BRIEF,
  FULL;

  private static final int COMMAND_WIDTH = 18;
  private static final int FLAG_WIDTH = 29;

  /** A command with no more options than this shows them all under {@code -h}. */
  private static final int MOST_BRIEF_OPTIONS = 11;

  /** Returns the help that lists commands. */
  public String overview(List<Usage> commands) {
    StringBuilder out =
        new StringBuilder(
            "Joist checks every JSON record, and writes what conforms to Parquet or Iceberg.\n");
    out.append("\nUsage: joist COMMAND [OPTION]...\n");
    if (this == FULL) {
      out.append(examples(commands.stream().map(command -> command.examples().get(0)).toList()));
    }
    out.append("\nCommands:\n");
    for (Usage command : commands) {
      out.append(Words.hanging("  " + command.name(), COMMAND_WIDTH, command.summary()));
    }
    return out
        + "\nExit status: 0 passed, 1 the data breaks a rule, 2 could not run.\n"
        + "See also: joist COMMAND -h, joist COMMAND --help, joist --version\n";
  }

  /** Returns the help on one command. */
  public String on(Usage command) {
    String operands = command.operands().isEmpty() ? "" : " " + command.operands();
    return command.summary()
        + ".\n\n"
        + Words.hanging("Usage:", 7, "joist " + command.name() + operands + " [OPTION]...")
        + (this == FULL ? fullBody(command) : briefBody(command));
  }

  private static String briefBody(Usage command) {
    List<Flag> shown =
        command.flags().stream()
            .filter(flag -> flag.isCommon() || command.flags().size() <= MOST_BRIEF_OPTIONS)
            .toList();
    StringBuilder out = new StringBuilder(examples(command.examples().subList(0, 1)));
    out.append(shown.size() < command.flags().size() ? "\nCommon options:\n" : "\nOptions:\n");
    for (Flag flag : shown) {
      out.append(option(command, flag, command.textOf(flag).summary()));
    }
    return out + "\njoist " + command.name() + " --help explains every option.\n";
  }

  private static String fullBody(Usage command) {
    StringBuilder out = new StringBuilder(examples(command.examples()));
    if (command.operands().contains("INPUT")) {
      out.append(
          "\nAn INPUT is a file, a directory, an archive, a glob, or - for standard input.\n");
      if (command.flags().contains(Flag.DATASET)) {
        out.append("A data set of joist.yaml names its own input.\n");
      }
    }
    for (OptionGroup group : OptionGroup.values()) {
      List<Flag> flags = command.flags().stream().filter(flag -> flag.group() == group).toList();
      if (!flags.isEmpty()) {
        out.append('\n').append(group.heading()).append(":\n");
      }
      for (Flag flag : flags) {
        OptionText text = command.textOf(flag);
        out.append(
            option(command, flag, text.description() + (text.repeats() ? " Repeatable." : "")));
      }
    }
    return out.toString();
  }

  private static String examples(List<String> examples) {
    return (examples.size() == 1 ? "\nExample:\n" : "\nExamples:\n")
        + examples.stream().map(example -> "  " + example + "\n").collect(Collectors.joining());
  }

  private static String option(Usage command, Flag flag, String text) {
    String letter = flag.letter().isEmpty() ? "" : "-" + flag.letter() + ", ";
    String value = flag.takesValue() ? " " + command.textOf(flag).placeholder() : "";
    return Words.hanging("  " + letter + flag + value, FLAG_WIDTH, text);
  }
}
