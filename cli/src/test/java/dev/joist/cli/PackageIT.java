package dev.joist.cli;

import static dev.joist.inference.testing.Samples.numbered;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.core.text.Quoting;
import dev.joist.inference.Version;
import dev.joist.inference.testing.Manual;
import dev.joist.inference.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the built distribution as a separate process. It is unpacked to a path with a space, and
 * started through a symbolic link.
 */
@DisabledOnOs(OS.WINDOWS)
class PackageIT {
  @TempDir static Path home;
  @TempDir Path directory;

  @BeforeAll
  static void unpack() throws IOException, InterruptedException {
    Path unpacked = Files.createDirectories(home.resolve("my tools"));
    String name = "joist-" + Version.current();
    Path archive = Path.of("target", name + ".tar.gz").toAbsolutePath();
    assertEquals(
        0,
        new ProcessBuilder("tar", "-xzf", archive.toString())
            .directory(unpacked.toFile())
            .start()
            .waitFor());
    Files.createSymbolicLink(home.resolve("joist"), Path.of("my tools", name, "bin", "joist"));
    Files.createSymbolicLink(
        home.resolve("completion"), Path.of("my tools", name, "completion", "joist.bash"));
  }

  @Test
  void convertsALargeFileWithNoMessagesFromTheJvm() throws IOException, InterruptedException {
    Files.writeString(directory.resolve("in.json"), numbered(900_000, "{\"id\":#,\"s\":\"text\"}"));
    assertEquals(
        "no findings in 900,000 records from 1 file\nwrote out.parquet: 900,000 rows, 2 columns\n0",
        shell("joist convert in.json -o out.parquet --compression zstd; echo $?")
            .replaceFirst(", [\\d,]+ bytes", ""));
  }

  @Test
  void twoLongRecordsAreNotConvertedAtTheSameTime() throws IOException, InterruptedException {
    Files.writeString(
        directory.resolve("in.jsonl"),
        ("{\"s\":\"" + "x".repeat(70_000_000) + "\"}\n" + "{\"s\":\"short\"}\n".repeat(500_000))
            .repeat(2));
    assertEquals(
        "0",
        shell(
            "JOIST_OPTS=-Xmx580m joist convert in.jsonl -o out.parquet --threads 2 2>/dev/null; echo $?"));
  }

  @Test
  void theFirstRunCachesAClassArchiveButAnUnusableCacheIsHarmless()
      throws IOException, InterruptedException {
    String script =
        """
        echo '{"v":1}' > in.json; echo 'nonsense: 1' > joist.yaml; touch file
        cp -R "$HOME"/my\\ tools/joist-* tool; PATH=$PWD/tool/bin:$PATH
        XDG_CACHE_HOME="$PWD/my cache" joist --version >/dev/null; rm joist.yaml
        ls 'my cache/joist' | sed 's/[0-9]//g'
        XDG_CACHE_HOME="$PWD/my cache" JOIST_OPTS=-Xlog:class+load joist validate in.json | grep -c 'dev.joist.cli.Main source: shared'
        XDG_CACHE_HOME="$PWD/file" joist validate in.json
        """;
    assertEquals(
        "main-.jsa\nmain-.jsa.size\n1\nno findings in 1 record from 1 file", shell(script));
  }

  @Test
  void aTruncatedClassArchiveIsRebuilt() throws IOException, InterruptedException {
    String script =
        """
        echo '{"v":1}' > in.json; export XDG_CACHE_HOME=$PWD/cache
        cp -R "$HOME"/my\\ tools/joist-* tool; PATH=$PWD/tool/bin:$PATH
        joist --version >/dev/null; chmod u+w cache/joist/*.jsa; truncate -s 100000 cache/joist/*.jsa
        JOIST_OPTS=-Xlog:class+load joist validate in.json | grep -c 'dev.joist.cli.Main source: shared'
        """;
    assertEquals("1", shell(script));
  }

  @Test
  void aKilledLoadLeavesNoNativeLibraryAndAMissingTemporaryDirectoryIsNamed()
      throws IOException, InterruptedException {
    String script =
        """
        mkdir in tmp; echo '{"v":1}' > in/a.json; export JOIST_OPTS=-Djava.io.tmpdir=tmp
        joist load in --warehouse lake --table t --follow --every 10ms 2>log & run=$!
        until grep -qs loaded log; do sleep 0.05; done
        kill -9 $run; wait $run 2>/dev/null; rmdir tmp
        joist load in --warehouse lake --table t 2>&1 | grep -v '^WARNING: java.io.tmpdir' | cut -d';' -f1
        """;
    assertEquals(
        "joist: cannot load the native code of SQLite through the temporary directory tmp, which does not exist",
        shell(script));
  }

  @Test
  void localeAndTimeZoneChangeNothing() throws IOException, InterruptedException {
    String script =
        """
        name=$(printf 'gr\\303\\266\\303\\237e.json')
        echo '{"ID":1,"at":"2026-03-01T23:00:00Z"}' > "$name"
        joist convert "$name" -o a.parquet --profile strict 2>/dev/null
        LANG=C LC_ALL=C TZ=Asia/Tokyo JOIST_OPTS='-Duser.language=tr -Duser.country=TR' joist convert "$name" -o b.parquet --profile strict 2>/dev/null
        cmp a.parquet b.parquet && echo same
        """;
    assertEquals("same", shell(script));
  }

  @Test
  void readsAPipeTwiceAndReportsToStandardOutput() throws IOException, InterruptedException {
    Files.writeString(
        directory.resolve("in.json"), numbered(200_000, "{\"id\":#}") + "{\"id\":0.5}");
    String script =
        "mkfifo pipe; cat in.json > pipe & joist convert pipe -o out.parquet --report json=/dev/stdout 2>/dev/null | grep records; ls -A";
    assertEquals("\"records\": 200001,\nin.json\nout.parquet\npipe", shell(script));
  }

  @Test
  void sigtermLeavesTheOldOutputAndNothingElse() throws IOException, InterruptedException {
    String script =
        """
        echo old > out.parquet; mkfifo pipe; exec 3<>pipe
        joist convert pipe -o out.parquet --overwrite & run=$!
        until ls -A | grep -q tmp; do sleep 0.05; done
        kill $run; wait $run; cat out.parquet; ls -A
        """;
    assertEquals("old\nout.parquet\npipe", shell(script));
  }

  @Test
  void aRerunRemovesTheTemporaryFilesOfAKilledRunButNotOfALiveRun()
      throws IOException, InterruptedException {
    String script =
        """
        echo '{"v":1}' > in.json; mkfifo pipe; exec 3<>pipe
        joist convert pipe -o out.parquet --overwrite & run=$!
        until ls .*.tmp/new >/dev/null 2>&1; do sleep 0.05; done
        joist convert in.json -o out.parquet 2>/dev/null; ls -A | grep -c tmp
        kill -9 $run; wait $run 2>/dev/null
        joist convert in.json -o out.parquet --overwrite 2>/dev/null; ls -A
        """;
    assertEquals("1\nin.json\nout.parquet\npipe", shell(script));
  }

  @Test
  void aRedirectedInputIsNotOverwritten() throws IOException, InterruptedException {
    String script =
        """
        echo '{"v":1}' > in.json; exec 2>/dev/null
        joist validate - --report json=in.json < in.json; echo $?
        joist validate in.json >> in.json; echo $?; cat in.json
        """;
    assertEquals("2\n2\n{\"v\":1}", shell(script));
  }

  @Test
  void followEndsCleanlyOnSigtermAndALocalConversionLoadsNeitherIcebergNorTheSdk()
      throws IOException, InterruptedException {
    String script =
        """
        mkdir in; echo '{"v":1}' > in/a.json; : > log
        joist load in --warehouse lake --table t --follow --every 10ms 2>log & run=$!
        until grep -q loaded log; do sleep 0.05; done
        kill $run; wait $run; echo $?; cut -d" " -f2- log
        JOIST_OPTS=-Xlog:class+load joist convert in -o out.parquet --allow union 2>&1 | grep -cE ' (org.apache.iceberg|software.amazon|dev.joist.s3)'
        """;
    assertEquals("0\nloaded 1 row into default.t, with the new column v\n0", shell(script));
  }

  @Test
  void theServiceOfTheManualLoadsAndStops() throws IOException, InterruptedException {
    String page = Manual.page("service.md");
    Files.writeString(directory.resolve("joist.yaml"), Manual.firstBlock(page, "yaml"));
    Files.writeString(directory.resolve("unit"), Manual.firstBlock(page, "ini"));
    String script =
        """
        mkdir landing; echo '{"id":1,"updated_at":1}' > landing/a.json; touch -t 200101010000 landing/a.json
        export $(sed -n 's/^Environment=//p' unit)
        $(sed -n 's|^ExecStart=/opt/joist/bin/||p' unit) 2>log & run=$!
        until [ -s batches.log ] || ! kill -0 $run; do sleep 0.05; done
        kill $run; wait $run; echo $?; grep -o 'loaded 1 row into shop.orders' log
        """;
    assertEquals("0\nloaded 1 row into shop.orders", shell(script));
  }

  @Test
  void aMachineWithMuchMemoryStillStartsFromTheClassArchive()
      throws IOException, InterruptedException {
    String script =
        """
        export XDG_CACHE_HOME=$PWD/cache; cp -R "$HOME"/my\\ tools/joist-* tool
        JOIST_OPTS='-XX:MaxRAM=256g -Xlog:class+load' tool/bin/joist --version | grep -c 'dev.joist.cli.Main source: shared'
        """;
    assertEquals("1", shell(script));
  }

  @Test
  void aJvmThatCannotStartExitsWithStatusTwo() throws IOException, InterruptedException {
    assertEquals("2", shell("JOIST_OPTS=-Xmx1k joist --version 2>/dev/null; echo $?"));
  }

  @Test
  void aRuntimeThatDoesNotRunOnThisSystemExitsWithStatusTwoEachTime()
      throws IOException, InterruptedException {
    String script =
        """
        export XDG_CACHE_HOME=$PWD/cache; cp -R "$HOME"/my\\ tools/joist-* tool; mkdir -p tool/runtime/bin
        printf '#!/bin/sh\\necho needs a newer glibc; exit 1' > tool/runtime/bin/java; chmod +x tool/runtime/bin/java
        for run in first second; do tool/bin/joist --version 2>log; echo $? $(tail -n 1 log); done
        """;
    assertEquals("2 needs a newer glibc\n2 needs a newer glibc", shell(script));
  }

  @Test
  void partitionsAreNamedInUtf8UnderAnyLocale() throws IOException, InterruptedException {
    String script =
        """
        printf '{"k":"\\\\u00e9","v":1}' > in.json; unset LC_ALL LC_CTYPE
        LANG=xx_XX.UTF-8 joist convert in.json -o a --partition-by k 2>/dev/null
        LANG=C "$JAVA_HOME/bin/java" -jar "$HOME"/my*/*/lib/joist-cli.jar convert in.json -o b --partition-by k 2>/dev/null
        echo a/* b/*
        """;
    assertEquals("a/k=é b/k=é", shell(script));
  }

  @ParameterizedTest
  @ValueSource(strings = {"joist-installed", "joist"})
  void thePreCommitEntryOfTheManualChecksTheSampleRepository(String hook)
      throws IOException, InterruptedException {
    Assumptions.assumeTrue(Samples.isInstalled("pre-commit"), "pre-commit is not on the PATH");
    String entry = Manual.firstBlock(Manual.section("ci.md", "pre-commit"), "yaml");
    Files.writeString(directory.resolve("entry.yaml"), entry.replace("joist-installed", hook));
    Files.copy(Path.of("../.pre-commit-hooks.yaml"), directory.resolve("hooks.yaml"));
    // In the hook's repository, "joist" links to the built distribution. The real launcher script
    // would first build Joist.
    String script =
        """
        export GIT_{AUTHOR,COMMITTER}_{NAME,EMAIL}=test PRE_COMMIT_HOME=$PWD/cache; unset XDG_CACHE_HOME
        commit() { git add -A; git commit -qm change >log 2>&1; echo $?; }
        git init -q hook 2>/dev/null; git init -q work 2>/dev/null
        cp hooks.yaml hook/.pre-commit-hooks.yaml; ln -s "$HOME/joist" hook/joist
        git -C hook add -A; git -C hook commit -qm hook
        sed "s|URL_OF_THIS_REPOSITORY|$PWD/hook|; s|COMMIT|$(git -C hook rev-parse HEAD)|" entry.yaml > work/.pre-commit-config.yaml
        cd work; echo log > .gitignore; pre-commit install >/dev/null; cp -r "$shop"/. .
        echo '# Orders' > data/orders/README.md; commit
        git mv april.jsonl data/orders; commit; grep -o '^error[^:]*: [a-z]*' log; grep '^3 errors' log
        """;
    assertEquals(
        """
        0
        1
        error[assertion]: orders
        error[not-unique]: orders
        error[broken-reference]: orders
        3 errors in 11 records from 4 files of 3 data sets""",
        shell(
            "shop="
                + Quoting.shell(Path.of("../samples/shop").toRealPath().toString())
                + "\n"
                + script));
  }

  @Test
  void aFullDiskLeavesTheOldOutputAndNothingElse() throws IOException, InterruptedException {
    Files.writeString(directory.resolve("in.json"), numbered(400_000, "{\"id\":#}"));
    String script =
        "echo old > out.parquet; ulimit -f 2000; joist convert in.json -o out.parquet --overwrite --compression none; echo $?; cat out.parquet; ls -A";
    assertEquals(
        "joist: cannot write out.parquet: File too large\n2\nold\nin.json\nout.parquet",
        shell(script));
  }

  @Test
  void completionOffersCommandsOptionsAndValues() throws IOException, InterruptedException {
    String script =
        ". \"$HOME/completion\"; for line in 'joist conv' 'joist validate --rel' 'joist table c' 'joist table compact --keep' 'joist conf' 'joist ta' 'joist infer --format du' 'joist explain nested' 'joist help ins' 'joist load --report j' 'joist inspect --report j' 'joist infer --format = sp' 'joist diff --direction ='; do COMP_WORDS=($line); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _joist; echo ${COMPREPLY[@]}; done";
    assertEquals(
        "convert\n--relaxed-syntax\ncompact\n--keep-snapshots\nconfig-schema\ntable\nduckdb\nnested-list\ninspect\njson junit\njson\nspark\nbackward forward full",
        shell(script));
  }

  private String shell(String script) throws IOException, InterruptedException {
    return Bash.run(
        script,
        directory,
        environment -> {
          environment.put("HOME", home.toString());
          environment.remove("XDG_CACHE_HOME");
          environment.put("JAVA_HOME", System.getProperty("java.home"));
          environment.merge("PATH", home.toString(), (old, first) -> first + ":" + old);
        });
  }
}
