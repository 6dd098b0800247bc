package dev.joist.validator.internal.report;

import java.util.regex.Pattern;

/** How a report of each format starts, in this release and the earlier ones. */
public final class ReportStarts {
  private static final Pattern ANY =
      Pattern.compile(
          String.join(
              "|",
              // Text: a finding or a summary; of diff, a change or none.
              "(error|warning)\\[[a-z-]+\\]: ",
              "no findings( in [\\d,]+ records? from [\\d,]+ files?)?\\R",
              "no changes\\R\\z",
              "(breaking    |compatible  )\\S",
              // JSON
              "\\{\\s*\"version\":\\s*\\d+,\\s*\"ok\":\\s*(true|false),\\s*\"files\":\\s*\\d+,\\s*\"records\":",
              // SARIF
              "\\{\\s*\"\\$schema\":\\s*\"[^\"]*sarif[^\"]*\",(?s:.{0,200})\"driver\":\\s*\\{\\s*\"name\":\\s*\"Joist\"",
              // JUnit
              "<\\?xml [^>]*>\\s*<testsuites name=\"joist\"",
              // GitHub
              "::(error|warning) \\V*title=joist",
              // HTML
              "<!DOCTYPE html>(?s:.{0,600})<title>Joist: "));

  private ReportStarts() {}

  public static boolean matches(String start) {
    return ANY.matcher(start).lookingAt();
  }
}
