package dev.joist.inference.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.joist.inference.Finding;
import dev.joist.inference.Input;
import dev.joist.inference.Result;
import dev.joist.inference.Severity;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Short ways to write a test's input, and to say what came of it. */
public final class Samples {
  private Samples() {}

  /** Returns an input of one file called in.json. */
  public static Input json(String text) {
    return named("in.json", text);
  }

  public static Input named(String name, String text) {
    return Input.builder().bytes(name, text.getBytes(UTF_8)).build();
  }

  /** Returns one record for each JSON text, under the key v. */
  public static String field(String... values) {
    return Stream.of(values).map(value -> "{\"v\":" + value + "}\n").collect(joining());
  }

  /** Returns so many lines, with each # replaced by the line's number. */
  public static String numbered(int lines, String line) {
    return IntStream.rangeClosed(1, lines)
        .mapToObj(number -> line.replace("#", Integer.toString(number)) + "\n")
        .collect(joining());
  }

  /** Returns the findings as "rule path @line,line", with "?" before a warning. */
  public static String findings(Result result) {
    return result.findings().stream().map(Samples::brief).collect(joining("; "));
  }

  private static String brief(Finding finding) {
    String lines =
        finding.locations().stream()
            .map(location -> Long.toString(location.line()))
            .collect(joining(","));
    return (finding.severity() == Severity.WARNING ? "?" : "")
        + (finding.rule() + " " + finding.path()).strip()
        + " @"
        + lines;
  }
}
