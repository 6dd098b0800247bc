package dev.joist.cli.internal.options;

import dev.joist.core.text.Words;
import java.util.List;

/** The text of {@code --help}. */
public final class Help {
  private static final int COMMAND_WIDTH = 17;
  private static final int FLAG_WIDTH = 29;

  private Help() {}

  public static String overview(List<Usage> commands) {
    StringBuilder out =
        new StringBuilder(
            "Joist checks every record of JSON input, and writes what conforms to Parquet.\n");
    out.append("\nUsage: joist COMMAND [OPTION]...\n\nCommands:\n");
    for (Usage command : commands) {
      out.append(Words.hanging("  " + command.name(), COMMAND_WIDTH, command.summary()));
    }
    out.append("\nExamples:\n");
    for (Usage command : commands) {
      out.append("  ").append(command.examples().get(0)).append('\n');
    }
    return out
        + "\nExit status: 0 passed, 1 the data breaks a rule, 2 could not run.\n"
        + "See also: joist COMMAND --help, joist --version\n";
  }

  public static String of(Usage command) {
    StringBuilder out = new StringBuilder(Words.hanging("", 0, command.summary() + "."));
    out.append("\nUsage: joist ")
        .append(command.name())
        .append(command.operands().isEmpty() ? "" : " " + command.operands())
        .append(" [OPTION]...\n");
    if (command.operands().contains("INPUT")) {
      out.append(
          "\nAn INPUT is a file, a directory, an archive, a glob, or - for standard input.\n"
              + (command.flags().contains(Flag.DATASET)
                  ? "The data sets of joist.yaml have their own.\n"
                  : ""));
    }
    out.append("\nOptions:\n");
    for (Flag flag : command.flags()) {
      out.append(Words.hanging("  " + flag.synopsis(), FLAG_WIDTH, flag.help()));
    }
    out.append("\nExamples:\n");
    for (String example : command.examples()) {
      out.append("  ").append(example).append('\n');
    }
    return out.toString();
  }
}
