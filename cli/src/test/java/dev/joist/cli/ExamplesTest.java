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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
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
  void theCommandsOfAPageRunAsShown(Path page) throws IOException {
    for (Matcher block = BLOCK.matcher(Files.readString(page)); block.find(); ) {
      for (Matcher command = COMMAND.matcher(block.group(1).replace("\\\n", ""));
          command.find(); ) {
        Shell.Run run = shell.run(command.group(2).replaceFirst(" +# .*", ""));
        if (command.group(1) == null) {
          assertEquals(0, run.status(), command.group(2) + "\n" + run.err());
        } else {
          assertEquals(withoutSizes(command.group(3)), withoutSizes(run.out() + run.err()));
        }
      }
    }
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

    Process program =
        new ProcessBuilder(
                java,
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                "Example.java")
            .directory(shell.directory().toFile())
            .redirectErrorStream(true)
            .start();

    List<String> promised =
        Pattern.compile("// prints (.*)")
            .matcher(body)
            .results()
            .map(comment -> comment.group(1))
            .toList();
    assertEquals(
        promised, new String(program.getInputStream().readAllBytes(), UTF_8).lines().toList());
    assertEquals(0, program.waitFor());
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

  /** A Parquet file names the version that wrote it, so its size can change with each release. */
  private static String withoutSizes(String output) {
    return output.strip().replaceAll("(?m)^(wrote .*, )[\\d,]+ bytes", "$1");
  }
}
