package dev.joist.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the shell steps of action.yml. The test does the work of GitHub's cache between them. */
@DisabledOnOs(OS.WINDOWS)
class ActionIT {
  private static final int NAME_THE_BUILD = 0;
  private static final int BUILD = 1;
  private static final int CHECK = 2;

  /** A part of the sources, and a Maven that would only say that it was called. */
  private static final String CHECK_OUT =
      """
      rm -rf action output; mkdir -p action/cli/src/main bin
      cp "$project/joist" "$project/pom.xml" action; cp "$project/cli/pom.xml" action/cli
      cp -R "$project/cli/src/main/package" action/cli/src/main
      printf '#!/bin/sh\\necho Maven was called; exit 1' > bin/mvn; chmod +x bin/mvn
      """;

  private static final String RESTORE_CACHE =
      """
      jars=$(sed -n 's/^jars=//p' output); mkdir -p "${jars%/*}"; cp -R "$project/cli/target/lib" "$jars"
      """;

  @TempDir Path directory;

  @Test
  void theKeyOfTheCacheChangesOnlyWithTheSources() throws IOException, InterruptedException {
    String key = step(NAME_THE_BUILD) + "grep ^key= output";
    String first = run(CHECK_OUT + key);

    assertTrue(first.matches("key=joist-\\p{XDigit}{64}"), first);
    assertEquals(first, run(CHECK_OUT + key));
    assertNotEquals(
        first, run(CHECK_OUT + "echo >> action/cli/src/main/package/bin/joist\n" + key));
  }

  @Test
  void withoutACachedBuildTheActionCallsMaven() throws IOException, InterruptedException {
    String printed = run(CHECK_OUT + "export JOIST_IS_CACHED=\n" + step(BUILD));

    assertTrue(printed.contains("Maven was called"), printed);
  }

  @Test
  void aCachedBuildChecksTheDataWithoutMaven() throws IOException, InterruptedException {
    Files.writeString(directory.resolve("my $data.json"), "{\"a\":1}\n{\"a\":\"x\"}\n");
    String inputs =
        "export JOIST_IS_CACHED=true JOIST_INPUT='my $data.json' JOIST_SCHEMA= JOIST_OPTIONS=\n";

    String printed =
        run(CHECK_OUT + inputs + step(NAME_THE_BUILD) + RESTORE_CACHE + step(BUILD) + step(CHECK));

    assertTrue(printed.contains("::error file=my $data.json,line=2"), printed);
  }

  /** Returns a step's script, in a shell of its own. */
  private static String step(int index) throws IOException {
    List<String> scripts =
        Pattern.compile("run: \\|\n((?: {8}.*\n)+)")
            .matcher(Files.readString(Path.of("../action.yml")))
            .results()
            .map(script -> script.group(1))
            .toList();
    return "(\n" + scripts.get(index) + ")\n";
  }

  private String run(String script) throws IOException, InterruptedException {
    Map<String, String> variables =
        Map.of(
            "project", Path.of("..").toRealPath().toString(),
            "GITHUB_ACTION_PATH", directory.resolve("action").toString(),
            "GITHUB_OUTPUT", directory.resolve("output").toString(),
            "JAVA_HOME", System.getProperty("java.home"),
            "PATH", directory.resolve("bin") + ":" + System.getenv("PATH"));
    return Bash.run(
        "set -eo pipefail\n" + script, directory, environment -> environment.putAll(variables));
  }
}
