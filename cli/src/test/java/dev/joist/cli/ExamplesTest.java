package dev.joist.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.cli.internal.commands.Command;
import dev.joist.cli.internal.commands.Commands;
import dev.joist.converter.pipeline.LocalEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs every command that the help and the docs show, in a directory with a copy of the samples. In
 * a Markdown {@code console} block, the lines after a command must be exactly what it prints.
 */
class ExamplesTest {
  private static final Path ROOT = Path.of("..");
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```(?:sh|console)\n(.*?)^```");
  private static final Pattern COMMAND =
      Pattern.compile("(?m)^(\\$ )?(?:\\./)?joist (.*)\n((?:(?!\\$ |(?:\\./)?joist ).*\n)*)");

  /** The variable that names a Python with pandas and PyArrow. */
  private static final String PYTHON = "JOIST_TEST_PYTHON";

  private Shell shell;

  @BeforeEach
  void copySamples(@TempDir Path directory) throws IOException {
    shell = new Shell(directory);
    try (Stream<Path> samples = Files.walk(ROOT.resolve("samples"))) {
      for (Path sample : samples.toList()) {
        Files.copy(sample, directory.resolve(ROOT.relativize(sample).toString()));
      }
    }
  }

  static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      return Stream.concat(
              Stream.of(ROOT.resolve("README.md")),
              docs.filter(page -> page.toString().endsWith(".md")).sorted())
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void theCommandsOfAPageRunAsShown(Path page) throws IOException, InterruptedException {
    follow(Files.readString(page));
  }

  /** The text block after the tutorial's Python program must be what the program prints. */
  @Test
  @EnabledIfEnvironmentVariable(named = PYTHON, matches = ".+")
  void pandasReadsTheFileOfTheTutorialAsShown() throws IOException, InterruptedException {
    String page = Files.readString(ROOT.resolve("docs/tutorial.md"));
    Matcher program = Pattern.compile("(?s)```python\n(.*?)```\\s+```text\n(.*?)```").matcher(page);
    assertTrue(program.find());

    follow(page.substring(0, program.start()));

    assertEquals(program.group(2), outputOf(System.getenv(PYTHON), "-c", program.group(1)));
  }

  /**
   * In docs/library.md, the first Java block has the imports, and the other blocks form the body of
   * one program.
   */
  @Test
  void theExamplesOfTheLibraryCompileAndPrintWhatTheySay()
      throws IOException, InterruptedException {
    List<String> blocks =
        Pattern.compile("(?ms)^```java\n(.*?)^```")
            .matcher(Files.readString(ROOT.resolve("docs/library.md")))
            .results()
            .map(block -> block.group(1))
            .toList();
    String body = String.join("", blocks.subList(1, blocks.size()));
    shell.write(
        "Example.java",
        blocks.get(0)
            + "class Example { public static void main(String[] arguments) {\n"
            + body
            + "}}");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();

    String printed =
        outputOf(
            java,
            "--enable-native-access=ALL-UNNAMED",
            "-cp",
            System.getProperty("java.class.path"),
            "Example.java");

    List<String> promised =
        Pattern.compile("// prints (.*)")
            .matcher(body)
            .results()
            .map(comment -> comment.group(1))
            .toList();
    assertEquals(promised, printed.lines().toList());
  }

  @Test
  void theExamplesInTheHelpRun() {
    for (Command command : Commands.all(LocalEngine.HERE)) {
      String help = shell.run(command.usage().name() + " --help").out();
      for (String example : command.usage().examples()) {
        assertTrue(help.contains(example));
        Shell.Run run = shell.run(example.substring("joist ".length()));
        // An example cannot know the id of a snapshot.
        assertTrue(run.status() != 2 || run.err().contains("has no snapshot"), run.err());
      }
    }
  }

  /** Runs the blocks of a page in order. Bash runs each block that has no command of Joist's. */
  private void follow(String page) throws IOException, InterruptedException {
    for (Matcher block = BLOCK.matcher(page); block.find(); ) {
      String lines = block.group(1).replace("\\\n", "");
      List<MatchResult> commands = COMMAND.matcher(lines).results().toList();
      if (commands.isEmpty()) {
        // The block may change the directory for the blocks after it.
        shell = new Shell(Path.of(outputOf("bash", "-ec", lines + "pwd").strip()));
      }
      commands.forEach(this::runAsShown);
    }
  }

  private void runAsShown(MatchResult command) {
    Shell.Run run = shell.run(command.group(2).replaceFirst(" +# .*", ""));
    if (command.group(1) == null) {
      assertEquals(0, run.status(), command.group(2) + "\n" + run.err());
    } else {
      // The shell's directory is not that of this process, so some paths are printed whole.
      String printed = (run.out() + run.err()).replace(shell.directory() + "/", "");
      assertEquals(withoutSizes(command.group(3)), withoutSizes(printed));
    }
  }

  /** Runs a program in the shell's directory, and fails unless it exits 0. */
  private String outputOf(String... command) throws IOException, InterruptedException {
    Process program =
        new ProcessBuilder(command)
            .directory(shell.directory().toFile())
            .redirectErrorStream(true)
            .start();
    String printed = new String(program.getInputStream().readAllBytes(), UTF_8);
    assertEquals(0, program.waitFor(), printed);
    return printed;
  }

  /** A Parquet file names the version that wrote it, so its size can change with each release. */
  private static String withoutSizes(String output) {
    return output.strip().replaceAll("(?m)^(wrote .*, )[\\d,]+ bytes", "$1");
  }
}
