package dev.joist.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.joist.inference.Version;
import dev.joist.inference.testing.Manual;
import dev.joist.s3.testing.Bucket;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Installs each package of {@code mvn package -Pdist} with the commands of docs/installing.md, and
 * uses it with no Java on the PATH.
 */
@EnabledOnOs(OS.LINUX)
@EnabledIfSystemProperty(named = "joist.dist", matches = "true")
class DistIT {
  private static final String INSTALLED = "~/.local/opt/joist-" + Version.current();

  /** Converts a file, loads a table, and counts the two commands that start from an archive. */
  private static final String USE =
      """
      joist convert samples/orders.jsonl -o out.parquet --compression zstd --quiet
      joist cat out.parquet | wc -l
      joist load samples/orders.jsonl --warehouse lake --table orders --quiet
      export JOIST_OPTS=-Xlog:class+load
      joist cat --warehouse lake --table orders >log
      grep -c '^{' log
      joist validate samples/orders.jsonl --quiet >>log
      grep -c 'dev.joist.cli.Main source: shared' log
      """;

  @TempDir Path home;
  @TempDir Path directory;

  /** Makes a PATH that has only the programs which the manual and the scripts need. */
  @BeforeEach
  void hideJava() throws IOException, InterruptedException {
    String script =
        """
        mkdir "$HOME/bin"
        for program in cat cksum cut find grep gzip id ln locale ls mkdir mktemp mv readlink rm sed sort sync tar uname wc; do
          ln -s "$(command -v $program)" "$HOME/bin"
        done
        ln -s "$python" "$HOME/bin/python3"
        cp -R "$project/samples" .; ln -s "$project/cli" cli
        """;
    String python = Bash.run("python3 -c 'import sys; print(sys.executable)'", home, same -> {});
    Map<String, String> variables =
        Map.of(
            "HOME", home.toString(),
            "python", python,
            "project", Path.of("..").toRealPath().toString());
    assertEquals("", Bash.run(script, directory, environment -> environment.putAll(variables)));
  }

  @Test
  void theWheelConvertsAndLoadsInANewVirtualEnvironment() throws IOException, InterruptedException {
    install("The Python wheel");

    assertEquals("12\n12\n2", run(". .venv/bin/activate\n" + USE));
  }

  @Test
  void theWheelPassesOnArgumentsAndTheExitStatusAndUninstallsWhole()
      throws IOException, InterruptedException {
    install("The Python wheel");
    String script =
        """
        . .venv/bin/activate
        echo '{"a":1} {"a":"x"}' > '$a b*.json'
        joist validate '$a b*.json' 2>&1 | grep -c 'error.union'
        joist validate - < '$a b*.json' >log 2>&1 || echo $?
        pip uninstall --quiet --yes joist-cli 2>log; find .venv -name 'joist*' | wc -l
        """;

    assertEquals("1\n1\n0", run(script));
  }

  @Test
  void theArchiveConvertsAndLoadsWithItsOwnRuntimeWhateverJavaHomeSays()
      throws IOException, InterruptedException {
    install("The archive");

    assertEquals("12\n12\n2", run("export JAVA_HOME=/nowhere\n" + USE));
  }

  @Test
  void theTrimmedRuntimeLoadsATableInS3() throws IOException, InterruptedException {
    install("The archive");
    Bucket bucket = new Bucket();
    String table = " --warehouse " + bucket.uri("lake") + " --catalog jdbc:sqlite:db --table t";

    assertEquals(
        "{\"id\":1}",
        run(
            "joist load --quiet "
                + bucket.put("in.json", "{\"id\":1}")
                + table
                + "\njoist cat"
                + table));
  }

  @Test
  void theRuntimeHasEveryModuleThatTheJarsCanUseAndWhatHttpsNeeds()
      throws IOException, InterruptedException {
    install("The archive");
    String jdeps = Path.of(System.getProperty("java.home"), "bin", "jdeps").toString();
    String named =
        run(
            jdeps
                + " --ignore-missing-deps --multi-release 17 -summary -cp 'cli/target/lib/*' cli/target/lib/*.jar");
    Set<String> lacking = new TreeSet<>();
    Pattern.compile("-> ((?:java|jdk)\\.\\S+)")
        .matcher(named)
        .results()
        .forEach(use -> lacking.add(use.group(1)));
    List<String> modules =
        run(INSTALLED + "/runtime/bin/java --list-modules | cut -d@ -f1").lines().toList();
    modules.forEach(lacking::remove);

    // Only parts of libraries that Joist never calls need this, such as the drawing of geometries.
    assertEquals(Set.of("java.desktop"), lacking);
    assertTrue(modules.contains("jdk.crypto.ec"));
    assertTrue(
        Integer.parseInt(
                run(
                    INSTALLED
                        + "/runtime/bin/keytool -list -cacerts -storepass changeit | grep -c trustedCertEntry"))
            > 50);
  }

  @Test
  void theNoticesNameEveryLibraryEvenThoseInsideTheShadedJar()
      throws IOException, InterruptedException {
    install("The archive");
    String listed = run("cat " + INSTALLED + "/notices/libraries-of-*.txt").replace(':', '-');
    Stream<String> jars =
        run("ls " + INSTALLED + "/lib | sed -n '/^joist-/d; s/\\.jar$//p'").lines();

    assertEquals(
        List.of(),
        Stream.concat(jars, Stream.of("snakeyaml-engine", "jcodings", "parquet-column"))
            .filter(library -> !listed.contains(library))
            .toList());
    assertEquals(
        "3",
        run(
            "cd "
                + INSTALLED
                + "; ls notices/iceberg-core-*/NOTICE notices/commons-csv-*/META-INF/NOTICE* runtime/legal/java.base/LICENSE | wc -l"));
  }

  @Test
  void onlyKnownLibrariesHaveNeitherALicenceFileNorApachesLicence()
      throws IOException, InterruptedException {
    install("The archive");
    String script =
        """
        cd %s/notices
        grep -hv Apache libraries-of-*.txt | sed -En 's/.*\\([^ ]+:([^ ]+):([^ ]+) - .*/\\1 \\2/p' | sort -u |
          while read -r name version; do
            [ -d "$name-$version-jar" ] && [ -n "$(find "$name-$version-jar" -type f)" ] || echo "$name"
          done
        """;

    // After a change here, change notices.txt in the packager too.
    assertEquals(
        "dec jcodings jlibdeflate jts-core reactive-streams xz zstd-jni",
        run(script.formatted(INSTALLED)).replace('\n', ' '));
  }

  @Test
  void theImageConvertsAndLoadsInAChrootAsAUserOtherThanRoot()
      throws IOException, InterruptedException {
    assumeTrue(run("id -u").equals("0"), "chroot needs root");
    Files.copy(Path.of("src/test/resources/docker.py"), home.resolve("docker.py"));
    String docker = "docker() { python3 ~/docker.py \"$@\"; }\n";
    run(docker + commands("The container image"));
    assertTrue(Files.exists(directory.resolve("orders.parquet")));
    assertTrue(Files.exists(directory.resolve("lake/catalog.db")));

    String asTheImagesUser =
        """
        joist() { docker run --env "JOIST_OPTS=${JOIST_OPTS:-}" --volume "$PWD/samples:/data/samples" joist:%s "$@"; }
        mkdir own; cd own; ln -s ../samples .
        """
            .formatted(Version.current());
    assertEquals("12\n12\n2", run(docker + asTheImagesUser + USE));
    assertEquals(65532, Files.getAttribute(home.resolve("image/root/data/lake"), "unix:uid"));
  }

  private void install(String heading) throws IOException, InterruptedException {
    String printed = run(commands(heading));
    assertTrue(printed.endsWith("joist " + Version.current()), printed);
  }

  private static String commands(String heading) throws IOException {
    return Manual.firstBlock(Manual.section("installing.md", heading), "sh");
  }

  /** Runs a script up to its first command that fails. */
  private String run(String script) throws IOException, InterruptedException {
    return Bash.run(
        "set -e\n" + script,
        directory,
        environment -> {
          environment.clear();
          Bucket.setUp(environment);
          environment.put("HOME", home.toString());
          environment.put("PATH", home.resolve(".local/bin") + ":" + home.resolve("bin"));
          environment.put("PIP_NO_INDEX", "1");
          environment.put("PIP_DISABLE_PIP_VERSION_CHECK", "1");
        });
  }
}
