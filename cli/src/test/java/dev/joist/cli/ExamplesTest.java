package dev.joist.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.cli.internal.commands.Command;
import dev.joist.cli.internal.commands.Commands;
import dev.joist.converter.pipeline.LocalEngine;
import dev.joist.inference.testing.Archives;
import dev.joist.inference.testing.Manual;
import dev.joist.s3.testing.Bucket;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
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
  private static final Pattern COMMAND =
      Pattern.compile("(?m)^(\\$ )?(?:\\./)?joist (.*)\n((?:(?!\\$ |(?:\\./)?joist ).*\n)*)");

  /**
   * The pages whose commands need more than a directory. DistIT runs those of installing.md, and
   * SparkSubmitIT that of spark.md. The commands for contributors and benchmarks run in .ci/run.
   */
  private static final Set<String> RUN_ELSEWHERE =
      Set.of("installing.md", "spark.md", "contributing.md", "performance.md");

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

  static Stream<Path> pagesThatRunHere() throws IOException {
    return pages().stream().filter(page -> !RUN_ELSEWHERE.contains(page.getFileName().toString()));
  }

  @ParameterizedTest
  @MethodSource("pagesThatRunHere")
  void theCommandsOfAPageRunAsShown(Path page) throws IOException, InterruptedException {
    Bucket bucket = new Bucket();
    bucket.put("landing/orders/2026-03-01/a.jsonl.gz", Archives.gzip("{\"id\":1}".getBytes(UTF_8)));

    // Each bucket of the manual becomes a prefix in the test's bucket. SQLite would resolve a
    // relative path against this process's directory, and not against the shell's.
    follow(
        Files.readString(page)
            .replace("s3://", bucket.uri(""))
            .replace("jdbc:sqlite:", "jdbc:sqlite:" + shell.directory() + "/"));
  }

  @ParameterizedTest
  @MethodSource("pages")
  void noCommandIsInATextBlockWhereNoTestWouldRunIt(Path page) throws IOException {
    assertEquals(
        List.of(),
        Manual.blocks(Files.readString(page), "text").stream()
            .flatMap(String::lines)
            .filter(line -> line.matches("(\\$|(\\./)?joist|mvn|pip|docker|spark-submit) .*"))
            .toList());
  }

  /** The text block after the tutorial's Python program must be what the program prints. */
  @Test
  @EnabledIfEnvironmentVariable(named = PYTHON, matches = ".+")
  void pandasReadsTheFileOfTheTutorialAsShown() throws IOException, InterruptedException {
    String page = Manual.page("tutorial.md");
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
    List<String> blocks = Manual.blocks(Manual.page("library.md"), "java");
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
    for (String lines : Manual.blocks(page, "sh|console")) {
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
