package dev.joist.inference.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.joist.core.testing.RandomData;
import dev.joist.inference.Finding;
import dev.joist.inference.Input;
import dev.joist.inference.Result;
import dev.joist.inference.Severity;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Helpers that build a test's input and summarize its findings. */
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

  /** Returns {@code lines} copies of a line, with each # replaced by the line's number, from 1. */
  public static String numbered(int lines, String line) {
    return IntStream.rangeClosed(1, lines)
        .mapToObj(number -> line.replace("#", Integer.toString(number)) + "\n")
        .collect(joining());
  }

  /** Returns distinct strings that are made of the parts of numbers and times. */
  public static List<String> lookAlikes(int count) {
    RandomData data = new RandomData(1);
    List<String> starts =
        List.of("", "", "", "2026-03-01", "2026-3-1", "10/11/12", "2026-03-01 10:00", "0x", "0b");
    List<String> parts =
        List.of(
            "0",
            "1",
            "12",
            "31",
            "2026",
            "-",
            "+",
            ".",
            "_",
            " ",
            "/",
            "\\",
            ":",
            "e",
            "E",
            "d",
            "f",
            "L",
            "p",
            "T",
            "Z",
            "inf",
            "Infinity",
            "NaN",
            "epoch",
            " (BC)",
            " UTC",
            "w");
    return Stream.generate(
            () ->
                data.pick(starts)
                    + Stream.generate(() -> data.pick(parts))
                        .limit(1 + data.random().nextInt(5))
                        .collect(joining()))
        .distinct()
        .limit(count)
        .toList();
  }

  /** Returns whether a program is on the PATH. */
  public static boolean isInstalled(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .anyMatch(bin -> Files.isExecutable(Path.of(bin, program)));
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
