package dev.joist.cli.internal.options;

import static java.util.stream.Collectors.joining;

import dev.joist.cli.GeneratedFiles;
import dev.joist.cli.internal.commands.Command;
import dev.joist.cli.internal.commands.Commands;
import dev.joist.converter.pipeline.LocalEngine;
import dev.joist.inference.RuleDoc;
import dev.joist.validator.ReportFormat;
import dev.joist.validator.Rules;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Generates the word lists of the completion script, so that pressing Tab starts no JVM. */
class CompletionTest {
  @Test
  void theCompletionScriptHasEveryCommandOptionAndChoice() throws IOException {
    List<Usage> commands = Commands.all(LocalEngine.HERE).stream().map(Command::usage).toList();
    List<String[]> names = commands.stream().map(command -> command.name().split(" ", -1)).toList();
    StringBuilder cases = new StringBuilder();
    cases.append(wordsFor("top options", Stream.of("--help", "--version")));
    cases.append(wordsFor("commands", names.stream().map(name -> name[0]).distinct()));
    cases.append(
        wordsFor(
            "table commands", names.stream().filter(name -> name.length > 1).map(name -> name[1])));
    for (Usage command : commands) {
      cases.append(wordsFor(command.name() + " options", command.flags().stream()));
      if (command.flags().contains(Flag.REPORT)) {
        cases.append(wordsFor(command.name() + " reports", reportFormatsInTheHelpOf(command)));
      }
    }
    for (Flag flag : Flag.values()) {
      if (!flag.choices().isEmpty()) {
        cases.append(wordsFor(flag + " values", flag.choices().stream()));
      }
    }
    cases.append(wordsFor("rules", Rules.all().stream().map(RuleDoc::name)));

    GeneratedFiles.assertEndsIn(
        Path.of("src/main/package/completion/joist.bash"),
        "# The rest is generated from the commands: mvn verify -Djoist.updateDocs\n",
        "_joist_words() {\n  case $1 in\n" + cases + "  esac\n}\n");
  }

  private static Stream<ReportFormat> reportFormatsInTheHelpOf(Usage command) {
    String help = command.textOf(Flag.REPORT).description();
    return Stream.of(ReportFormat.values()).filter(format -> help.contains(format.toString()));
  }

  private static String wordsFor(String list, Stream<?> words) {
    return "    '"
        + list
        + "') echo '"
        + words.map(Object::toString).collect(joining(" "))
        + "' ;;\n";
  }
}
