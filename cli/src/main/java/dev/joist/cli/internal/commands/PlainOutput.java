package dev.joist.cli.internal.commands;

import static java.util.stream.Collectors.joining;

import dev.joist.cli.internal.options.Arguments;
import dev.joist.cli.internal.options.Flag;
import dev.joist.cli.internal.options.OptionText;
import dev.joist.cli.internal.options.Setting;
import dev.joist.cli.internal.options.Usage;
import dev.joist.inference.JoistException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;

/** Helps the commands that print facts, as text or JSON, and have no findings to report. */
final class PlainOutput {
  /** The help for {@code --report} in a command that calls {@link #wantsJson}. */
  static final OptionText REPORT_HELP =
      OptionText.of("FORMAT", "Print as text (default) or json", "");

  private PlainOutput() {}

  /**
   * Returns whether {@code --report} asks for JSON. The config file's reports are those of other
   * commands.
   */
  static boolean wantsJson(Arguments arguments, Usage usage) {
    List<String> reports =
        arguments.isTyped(Flag.REPORT)
            ? arguments.all(Flag.REPORT).stream().map(Setting::text).toList()
            : List.of();
    if (reports.size() > 1 || !Set.of("text", "json").containsAll(reports)) {
      throw new JoistException(
          usage.name() + " takes one --report, text or json, and prints it to standard output");
    }
    return reports.contains("json");
  }

  /**
   * Lays out a table. Its first {@code textColumns} columns are aligned to the left, and the others
   * to the right.
   */
  static String align(List<List<String>> table, int textColumns) {
    StringJoiner line = new StringJoiner("  ");
    for (int column = 0; column < table.get(0).size(); column++) {
      int at = column;
      int width = table.stream().mapToInt(row -> row.get(at).length()).max().orElseThrow();
      line.add("%" + (column < textColumns ? "-" : "") + Math.max(1, width) + "s");
    }
    return table.stream()
        .map(
            row ->
                String.format(Locale.ROOT, line.toString(), row.toArray()).stripTrailing() + "\n")
        .collect(joining());
  }

  /** Returns a time in UTC, to the second, as in {@code 2026-03-01T09:30:00Z}. */
  static String time(Instant time) {
    return time.truncatedTo(ChronoUnit.SECONDS).toString();
  }
}
