package dev.joist.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.cli.internal.commands.Commands;
import dev.joist.converter.pipeline.LocalEngine;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class HelpTest {
  private static final int SCREEN_COLUMNS = 80;
  private static final int SCREEN_LINES = 24;

  @TempDir Path directory;

  static Stream<String> commands() {
    return Stream.concat(
        Stream.of("", "table"),
        Commands.all(LocalEngine.HERE).stream().map(command -> command.usage().name()));
  }

  @ParameterizedTest
  @MethodSource("commands")
  void theBriefHelpFitsOneScreenWithThePrompt(String command) {
    String help = help(command + " -h");
    int screenLines = help.lines().mapToInt(line -> 1 + (line.length() - 1) / SCREEN_COLUMNS).sum();
    assertTrue(screenLines < SCREEN_LINES, help);
  }

  @Test
  void theFullHelpHasExamplesFirstAndThenGroupsOfOptions() {
    assertEquals(
        List.of(
            "Examples:",
            "Output:",
            "Input:",
            "Types:",
            "Contract:",
            "Rules about a data set:",
            "Recipes:",
            "Keys and partitions:",
            "Table:",
            "Reports:",
            "General:"),
        help("load --help").lines().filter(line -> line.matches("\\w.*:")).toList());
  }

  @Test
  void helpBeforeACommandIsItsFullHelp() {
    assertEquals(help("table compact --help"), help("help table compact"));
  }

  @Test
  void aCommandThatTakesAnOptionInItsOwnWaySaysSo() {
    assertTrue(help("load --help").contains("--rejects DIRECTORY"));
    assertTrue(help("convert --help").contains("--rejects FILE"));
    assertTrue(help("table status --help").contains("Print as text (default) or json."));
  }

  private String help(String line) {
    Shell.Run run = new Shell(directory).run(line);
    assertEquals(0, run.status(), run.err());
    return run.out();
  }
}
