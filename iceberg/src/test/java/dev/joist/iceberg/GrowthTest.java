package dev.joist.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.converter.Converter;
import dev.joist.core.chunk.ResumePoint;
import dev.joist.core.source.Source;
import dev.joist.core.source.Sources;
import dev.joist.core.source.Syntax;
import dev.joist.core.tape.JsonText;
import dev.joist.core.tape.Records;
import dev.joist.core.work.Workers;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.RecordRequirements;
import dev.joist.inference.scan.Reshaper;
import dev.joist.inference.scan.Scan;
import dev.joist.inference.scan.ScanOptions;
import dev.joist.inference.scan.ScannedChunk;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.testing.Archives;
import dev.joist.inference.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A file that is loaded while it is half written, and again when it is finished, gives the rows of
 * the finished file.
 */
class GrowthTest {
  private static final String PRETTY =
      "{'id':1}~{~  'id': 2,~  'items': [~    {~      'id': 98~    },~    {'id': 99}~  ]~}~{'id':3}~";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        PRETTY + " | false | 1 2 3",
        "{'id':1}~{~'id': 2,~'items': [~{~'id': 98~},~{'id': 99}~]~}~{'id':3}~ | false | 1 2 3",
        "server starting^~{'id':1}^~{'id':^~{'id':2,'s':'é'}^~[INFO] done^~{'id':3} | false | 1 2 3",
        "[{'id':1}]~17~{'id':2} {'id':3}~ | false | 1 2 3",
        "{id:1} // {id:7}~/* {id:8}~ */ {id:2}~# {id:9}~{id:3}~ | true | 1 2 3"
      })
  void aGrownFileGivesEachRowOnceWhereverTheFirstLoadEnded(
      String spelled, boolean relaxed, String ids) throws IOException {
    byte[] whole = spelled.replace('~', '\n').replace('^', '\r').replace('\'', '"').getBytes(UTF_8);
    Syntax syntax = new Syntax(List.of(), "", null, relaxed, false);
    for (int cut = 1; cut < whole.length; cut++) {
      Optional<List<String>> first =
          rows(new Source.OfBytes("a.jsonl", Arrays.copyOf(whole, cut)), syntax);
      if (first.isPresent()) {
        Source grown = new Source.OfBytes("a.jsonl", whole);
        ResumePoint from = ResumePoint.after(cut, grown, syntax).orElseThrow();
        List<String> rest =
            rows(new Source.Rest(grown, from.offset(), from.line()), syntax).orElseThrow();
        assertEquals(
            ids,
            Stream.concat(first.get().stream(), rest.stream()).collect(joining(" ")),
            "cut at " + cut);
      }
    }
  }

  @Test
  void aLineThatWasTakenForARecordAndTurnsOutToLieInsideOneStopsTheLoad(@TempDir Path directory)
      throws IOException {
    Lake lake = new Lake(directory);
    Converter.Builder converter =
        Converter.builder().rejects(directory.resolve("bad")).maxRejects(1);
    lake.add("a", "{'id':1,'items':[", "{'id':99}");
    lake.load(converter);
    lake.add("a", "{'id':1,'items':[", "{'id':99}", "]}");
    assertEquals("changed-file @1", Samples.findings(lake.load(converter)));
  }

  @Test
  void theRestOfALargeRotatedLogKeepsItsLineNumbers(@TempDir Path directory) throws IOException {
    Lake lake = new Lake(directory);
    String loaded = Samples.numbered(200_000, "{\"id\":#}");
    Path log = lake.write("app.jsonl", loaded);
    lake.load();
    Files.delete(log);
    Files.write(
        log.resolveSibling("app.jsonl.1.gz"),
        Archives.gzip((loaded + "{\"id\":0}\n{\"id\":\"x\"}\n").getBytes(UTF_8)));
    assertEquals("type-mismatch id @200002", Samples.findings(lake.load()));
  }

  /**
   * Returns the id of each row; empty if the text cannot be read to its end, which fails a load.
   */
  private static Optional<List<String>> rows(Source source, Syntax syntax) {
    List<String> ids = new ArrayList<>();
    try (Workers workers = new Workers(1);
        Scan scan =
            new Scan(
                new Feed(Sources.of(source, syntax), Reshaper.NONE),
                ScanOptions.DEFAULT.withRequirements(
                    new RecordRequirements(Declared.NOTHING, List.of(), /* setAside= */ true)),
                workers)) {
      for (ScannedChunk chunk = scan.next(); chunk != null; chunk = scan.next()) {
        for (Records records : chunk.records()) {
          for (int row = 0; row < records.count(); row++) {
            ids.add(JsonText.of(chunk.tape(), chunk.tape().member(records.token(row), "id")));
          }
        }
      }
      return scan.evidence().faults().hasFailed() ? Optional.empty() : Optional.of(ids);
    }
  }
}
