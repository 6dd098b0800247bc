package dev.joist.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.converter.Converter;
import dev.joist.converter.compare.ScannedRows;
import dev.joist.converter.compare.Wanted;
import dev.joist.converter.expectation.StoredTable;
import dev.joist.converter.pipeline.ConversionOptions;
import dev.joist.converter.pipeline.Engine;
import dev.joist.converter.pipeline.LocalEngine;
import dev.joist.converter.pipeline.Prepared;
import dev.joist.converter.pipeline.SplitConversion;
import dev.joist.converter.pipeline.Verdict;
import dev.joist.converter.sink.Sink;
import dev.joist.converter.sink.Write;
import dev.joist.core.source.Source;
import dev.joist.core.storage.Storage;
import dev.joist.iceberg.settings.LoaderSettings;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.Severity;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.testing.Samples;
import dev.joist.shaded.org.apache.commons.io.function.IORunnable;
import dev.joist.shaded.org.apache.commons.io.function.Uncheck;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

class KeepGoingTest {
  private Lake lake;

  @BeforeEach
  void start(@TempDir Path directory) {
    lake = new Lake(directory);
  }

  @Test
  void aFileThatIsLeftOutGivesNoRowAndNoColumnAndIsNamedUntilItIsLoaded() throws IOException {
    lake.add("a", "{'id':1}");
    lake.add("b", "{'id':2,'stray':1}", "{'id':");
    lake.add("c", "{'id':3}");
    lake.write("d.jsonl", "");

    for (int loaded : List.of(2, 0)) {
      Result result = load(Converter.builder());
      assertEquals("malformed @2; empty-file @1", Samples.findings(result));
      assertEquals(
          List.of(loaded, "b.jsonl d.jsonl"),
          List.of(LoadSummary.of(result).filesLoaded(), leftOut(result)));
      assertEquals(List.of("1 3", "id: long"), List.of(lake.ids(), lake.schema()));
    }

    lake.add("b", "{'id':2}");
    lake.add("d", "{'id':4}");
    assertEquals("", leftOut(load(Converter.builder()).orThrow()));
    assertEquals("1 2 3 4", lake.ids());
  }

  @Test
  void theValuesOfABrokenFileDoNotOutvoteThoseOfASoundOne() throws IOException {
    lake.add("a", "{'id':'x'}", "{'id':'y'}", "{'id':");
    lake.add("b", "{'id':1}");
    assertEquals("a.jsonl", leftOut(load(Converter.builder())));
    assertEquals("1", lake.ids());
  }

  @Test
  void manyBadFilesOfEveryKindCostAFewPasses() throws IOException {
    List<String> bad =
        List.of(
            "{'id':",
            "{'id':'x'}",
            "{'id':0,'grid':[[1]]}",
            "{'id':0,' spaced':1}",
            "{'id':0,'n':1e999}",
            "");
    for (int file = 0; file < 120; file++) {
      lake.add("bad" + file, bad.get(file % bad.size()));
      lake.add("good" + file, "{'id':1,'n':1.5}");
    }
    Passes passes = new Passes();

    Result result =
        LoaderSettings.of(lake.loader().keepGoing(true).build())
            .loaderOn(passes)
            .load(lake.landing());

    assertEquals(
        120,
        LoadSummary.of(result).filesLeftOut().stream()
            .filter(name -> name.contains("bad"))
            .count());
    assertEquals(
        List.of("120", "id: long, n: double"),
        List.of(lake.query("SELECT sum(id) FROM t"), lake.schema()));
    assertEquals(
        Set.of("malformed", "empty-file", "union", "nested-list", "key-name", "number-range"),
        result.findings().stream()
            .filter(finding -> finding.severity() == Severity.ERROR)
            .map(Finding::rule)
            .collect(Collectors.toSet()));
    // One pass finds the bad records, two the other errors, two the unions, and the last one loads.
    assertEquals(6, passes.count);
  }

  @Test
  void aFileWithTooManyRejectsIsLeftOutAndTheOthersKeepTheirs() throws IOException {
    Path rejects = lake.directory().resolve("bad");
    lake.add("a", "{'id':1}", "{'id':2}", "{'id':3}", "oops");
    lake.add("b", "{'id':4}", "no", "no", "no");

    Result result = load(Converter.builder().rejects(rejects).maxRejectsPercent(30));

    assertEquals(
        List.of("b.jsonl", "1 2 3", 1L, false),
        List.of(leftOut(result), lake.ids(), result.rejects(), result.ok()));
    try (Stream<Path> files = Files.list(rejects)) {
      assertEquals(1, Files.readAllLines(files.findFirst().orElseThrow()).size());
    }
  }

  @Test
  void aFileWithTooManyColumnsIsLeftOutAlone() throws IOException {
    lake.add("a", "{'id':1}");
    lake.add(
        "b",
        IntStream.range(0, 10_001)
            .mapToObj(key -> "'k" + key + "':1")
            .collect(joining(",", "{", "}")));
    lake.add("c", "{'id':2}");
    assertEquals("b.jsonl", leftOut(load(Converter.builder())));
    assertEquals("1 2", lake.ids());
  }

  @Test
  void theBadEndOfAGrownFileAndAChangedFileKeepTheirPlacesInTheLedger() throws IOException {
    lake.add("grown", "{'id':1}");
    lake.add("changed", "{'id':2}");
    lake.load().orThrow();
    lake.add("grown", "{'id':1}", "{'id':'x'}");
    lake.add("changed", "{'id':20}");
    lake.add("new", "{'id':3}");
    assertEquals("changed.jsonl grown.jsonl", leftOut(load(Converter.builder())));

    lake.add("grown", "{'id':1}", "{'id':4}");
    lake.add("changed", "{'id':2}");
    load(Converter.builder()).orThrow();
    assertEquals("1 2 3 4", lake.ids());
  }

  @Test
  void aLogWaitsAndIsNamedWhileItsRotatedFileIsLeftOut() throws IOException {
    lake.add("app", "{'id':1}");
    lake.load().orThrow();
    lake.write("app.jsonl.1", "{'id':1}\n{'id':'x'}\n");
    lake.add("app", "{'id':3}");
    assertEquals("app.jsonl app.jsonl.1", leftOut(load(Converter.builder())));

    lake.write("app.jsonl.1", "{'id':1}\n{'id':2}\n");
    load(Converter.builder()).orThrow();
    assertEquals("1 2 3", lake.ids());
  }

  @Test
  void anArchiveWithABadMemberIsNotRecordedAsWhole() throws IOException {
    writeArchive("{\"id\":");
    for (int run = 0; run < 2; run++) {
      assertEquals("all.zip!b.json", leftOut(load(Converter.builder())));
    }
    writeArchive("{\"id\":2}");
    load(Converter.builder()).orThrow();
    assertEquals("1 2", lake.ids());
  }

  @Test
  void aFileThatComesLateDoesNotReplaceNewerRows() throws IOException {
    lake.add("a", "{'id':1,'v':1,'op':'u'}", "{'id':2,'v':1,'op':'u'}", "{");
    lake.add("b", "{'id':1,'v':2,'op':'u'}", "{'id':2,'v':2,'op':'d'}");
    assertEquals("a.jsonl", leftOut(load(Lake.keyed())));
    lake.add("a", "{'id':1,'v':1,'op':'u'}", "{'id':2,'v':1,'op':'u'}");
    load(Lake.keyed()).orThrow();
    assertEquals("{'id':1,'v':2,'op':'u'}", lake.rows());
  }

  @Test
  void aDryRunSaysWhatWouldBeLeftOut() throws IOException {
    lake.add("a", "{'id':1}");
    lake.add("b", "{");
    Result result = lake.loader().keepGoing(true).dryRun(true).build().load(lake.landing());
    assertEquals(
        List.of("b.jsonl", 1L), List.of(leftOut(result), result.rows().orElseThrow().kept()));
    assertFalse(Files.exists(lake.directory().resolve("lake")));
  }

  @Test
  void whatMustBeWholeOrInOrderIsRefused() throws IOException {
    lake.add("a", "{'id':1}");
    lake.load(Converter.builder().primaryKey(FieldPath.parse("id"))).orThrow();
    Map<String, Executable> refused =
        Map.of(
            "orderBy", () -> load(Converter.builder()),
            "replace", () -> lake.loader().keepGoing(true).replace(true).build(),
            "batchId",
                () -> lake.loader().keepGoing(true).build().load(lake.landing(), "1").orThrow());
    refused.forEach(
        (cause, run) ->
            assertTrue(
                assertThrows(JoistException.class, run).getMessage().contains(cause), cause));
  }

  @Test
  void followNamesAFileInEachReportAndReadsItAgainOnlyWhenItChanges() throws IOException {
    lake.add("bad", "{");
    List<String> reports = new ArrayList<>();
    List<IORunnable> next =
        List.of(
            () -> lake.add("a", "{'id':1}"),
            () -> lake.add("bad", "{'id':'x'}"),
            () -> lake.add("bad", "{'id':2}"),
            () -> Thread.currentThread().interrupt());

    followUntilInterrupted(
        lake.loader().keepGoing(true),
        result -> {
          reports.add(
              result.rows().orElseThrow().kept()
                  + " ["
                  + leftOut(result)
                  + "] "
                  + Samples.findings(result));
          Uncheck.run(next.get(reports.size() - 1));
        });

    assertEquals(
        List.of(
            "0 [bad.jsonl] malformed @1",
            "1 [bad.jsonl] ",
            "0 [bad.jsonl] type-mismatch id @1",
            "1 [] "),
        reports);
    assertEquals("1 2", lake.ids());
  }

  private void followUntilInterrupted(Loader.Builder loader, Loader.Listener afterEachBatch) {
    assertThrows(
        CancellationException.class,
        () -> loader.build().follow(lake.landing(), Duration.ofMillis(1), afterEachBatch));
    assertTrue(Thread.interrupted());
  }

  private Result load(Converter.Builder converter) {
    return lake.loader()
        .keepGoing(true)
        .converter(converter.build())
        .build()
        .load(Input.builder().path(lake.directory().resolve("in")).include("*").build());
  }

  private static String leftOut(Result result) {
    return LoadSummary.of(result).filesLeftOut().stream()
        .map(name -> Path.of(name).getFileName().toString())
        .collect(joining(" "));
  }

  private void writeArchive(String second) throws IOException {
    try (ZipOutputStream zip =
        new ZipOutputStream(Files.newOutputStream(lake.write("all.zip", "")))) {
      zip.putNextEntry(new ZipEntry("a.json"));
      zip.write("{\"id\":1}".getBytes(UTF_8));
      zip.putNextEntry(new ZipEntry("b.json"));
      zip.write(second.getBytes(UTF_8));
    }
  }

  /** Counts how often a load reads its input. */
  private static final class Passes implements Engine {
    int count;

    @Override
    public Storage storage() {
      return LocalEngine.HERE.storage();
    }

    @Override
    public Storage storageOf(Input input) {
      return LocalEngine.HERE.storageOf(input);
    }

    @Override
    public boolean isDistributed() {
      return false;
    }

    @Override
    public Verdict validate(ConversionOptions options, Feed feed, StoredTable table)
        throws IOException {
      count++;
      return LocalEngine.HERE.validate(options, feed, table);
    }

    @Override
    public ScannedRows gather(ConversionOptions options, Feed feed, Wanted wanted)
        throws IOException {
      return LocalEngine.HERE.gather(options, feed, wanted);
    }

    @Override
    public <W extends Write> SplitConversion.Outcome<W> split(
        ConversionOptions whole, Feed feed, SplitConversion.Targets<W> targets) throws IOException {
      count++;
      return LocalEngine.HERE.split(whole, feed, targets);
    }

    @Override
    public Evidence scan(ConversionOptions options, Feed feed) {
      count++;
      return LocalEngine.HERE.scan(options, feed);
    }

    @Override
    public <W extends Write> Prepared<W> write(ConversionOptions options, Feed feed, Sink<W> sink)
        throws IOException {
      count++;
      return LocalEngine.HERE.write(options, feed, sink);
    }

    @Override
    public <T extends Serializable> List<T> readEach(List<Source> files, FileTask<T> task)
        throws IOException {
      return LocalEngine.HERE.readEach(files, task);
    }
  }

  @Test
  void followLoadsAgainWhatARollbackUndidAndNothingThatAnotherLoaderTook() throws IOException {
    lake.add("a", "{'id':1}");
    List<Long> snapshots = new ArrayList<>();
    List<IORunnable> next =
        List.of(
            () -> lake.add("b", "{'id':2}"),
            () -> lake.loader().build().table().rollback(snapshots.get(0)),
            () -> {
              lake.add("a", "{'id':1}", "{'id':3}");
              lake.load().orThrow();
              lake.add("c", "{'id':4}");
            },
            () -> Thread.currentThread().interrupt());

    followUntilInterrupted(
        lake.loader(),
        result -> {
          snapshots.add(LoadSummary.of(result).snapshot().orElseThrow());
          Uncheck.run(next.get(snapshots.size() - 1));
        });

    assertEquals("1 2 3 4", lake.ids());
  }

  @Test
  void followTakesInLaterBatchesTheFilesThatHaveTooManyRejectsOnlyTogether() throws IOException {
    for (int id = 1; id <= 3; id++) {
      Files.setLastModifiedTime(
          lake.add("f" + id, "{'id':" + id + "}", "oops"), FileTime.fromMillis(id));
    }
    Converter converter =
        Converter.builder().rejects(lake.directory().resolve("bad")).maxRejects(1).build();

    followUntilInterrupted(
        lake.loader().converter(converter).keepGoing(true),
        result -> {
          if (result.ok()) {
            Thread.currentThread().interrupt();
          }
        });

    assertEquals("1 2 3", lake.ids());
  }

  @Test
  void aFileWithAnotherErrorDoesNotOutvoteASoundOneInAUnion() throws IOException {
    lake.add("a", "{'id':1,'v':1}");
    lake.add("b", "{'v':'x'}", "{'v':'x','w':[null,1]}");
    assertEquals("b.jsonl", leftOut(load(Converter.builder())));
  }

  @Test
  void ofTwoSpellingsOfANewKeyTheRarerIsLeftOutEvenIfItComesFirst() throws IOException {
    lake.add("a", "{'id':0,'Name':'x'}");
    for (int id = 1; id <= 8; id++) {
      lake.add("good" + id, "{'id':" + id + ",'name':'x'}");
    }
    assertEquals(
        List.of("a.jsonl", "id: long, name: string"),
        List.of(leftOut(load(Converter.builder())), lake.schema()));
  }

  @Test
  void aFileThatGivesANewTablesPartitionFieldAnUnfitTypeIsLeftOut() throws IOException {
    lake.add("a", "{'id':1,'t':'nope'}");
    Converter.Builder byDay = Converter.builder().partitionBy("day(t)");
    assertThrows(JoistException.class, () -> load(byDay));

    lake.add("b", "{'id':2,'t':'2026-03-01T10:00:00Z'}");
    Result result = load(byDay);
    assertEquals(
        List.of("a.jsonl", "type-mismatch @1", "2"),
        List.of(leftOut(result), Samples.findings(result), lake.ids()));
  }

  @Test
  void followTriesAFileAgainWhenTheTableGainsColumns() throws IOException {
    lake.add("a", "{'id':1,'l':[]}");
    followUntilInterrupted(
        lake.loader().keepGoing(true),
        result -> {
          if (!result.ok()) {
            Uncheck.run(() -> lake.add("b", "{'id':2,'l':[1]}"));
          } else if (leftOut(result).isEmpty()) {
            Thread.currentThread().interrupt();
          }
        });

    assertEquals("1 2", lake.ids());
  }
}
