package dev.joist.validator.internal.report;

import java.util.regex.Pattern;

/**
 * Recognizes a Joist report by its first characters, in every format and from this or any earlier
 * release.
 */
public final class ReportStarts {
  private static final Pattern ANY =
      Pattern.compile(
          String.join(
              "|",
              // A text report starts with an error, a warning or "no findings". The output of
              // "joist diff" starts with a change or "no changes".
              "(error|warning)\\[[a-z-]+\\]: ",
              "no findings( in [\\d,]+ records? from [\\d,]+ files?)?( of [\\d,]+ data sets?|, in [\\d,]+ parts?)?\\R",
              "could not run \\S+: ",
              "no changes\\R\\z",
              "(breaking    |compatible  )\\S",
              // JSON, which in the log of --follow starts with the time
              "\\{\\s*(\"time\": \"[^\"]*\", )?\"version\":\\s*\\d+,\\s*\"ok\":\\s*(true|false),\\s*\"files\":\\s*\\d+,\\s*\"records\":",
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
