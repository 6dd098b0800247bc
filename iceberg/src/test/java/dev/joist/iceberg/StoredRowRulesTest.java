package dev.joist.iceberg;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.converter.Converter;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Input;
import dev.joist.inference.Location;
import dev.joist.inference.Result;
import dev.joist.validator.Validator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules about a whole data set, where the table already has rows. */
class StoredRowRulesTest {
  private static final FieldPath ID = FieldPath.parse("id");
  private static final FieldPath MAIL = FieldPath.parse("mail");

  @TempDir Path directory;
  private Lake lake;

  @BeforeEach
  void openLake() {
    lake = new Lake(directory);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      5                        | 5.0                           | false
      9007199254740993         | 9007199254740993              | false
      9007199254740993         | 9007199254740992              | true
      'é'                      | 'é'                           | false
      'a'                      | 'b'                           | true
      '2026-03-01T10:00:00Z'   | '2026-03-01T10:00:00.000Z'    | false
      """)
  void aRowMustNotRepeatAStoredOne(String stored, String later, boolean passes) throws IOException {
    lake.add("a", "{'id':" + stored + "}");
    lake.load(Converter.builder().unique(ID)).orThrow();
    lake.add("b", "{'id':" + later + "}");
    assertEquals(
        passes,
        lake.loader()
            .converter(Converter.builder().unique(ID).build())
            .dryRun(true)
            .build()
            .load(lake.landing())
            .ok());
    assertEquals(passes, lake.load(Converter.builder().unique(ID)).ok());
  }

  @Test
  void aStoredRowThatIsReplacedOrDeletedFreesItsValue() throws IOException {
    lake.add(
        "a", "{'id':1,'v':1,'mail':'a'}", "{'id':2,'v':1,'mail':'b'}", "{'id':3,'v':1,'mail':'c'}");
    lake.load(Lake.keyed().unique(MAIL)).orThrow();
    lake.add(
        "b",
        "{'id':1,'v':2,'mail':'b'}",
        "{'id':2,'v':2,'op':'d'}",
        "{'id':4,'v':2,'mail':'a'}",
        "{'id':3,'v':0,'mail':'a'}");
    lake.load(Lake.keyed().unique(MAIL)).orThrow();
    lake.add("c", "{'id':5,'v':3,'mail':'c'}");

    List<Location> places = lake.load(Lake.keyed().unique(MAIL)).errors().get(0).locations();
    assertTrue(
        places.get(0).file().endsWith("c.jsonl") && places.get(1).file().endsWith(".parquet"));
    assertEquals(3, places.get(1).line());
    assertEquals("1 3 4", lake.ids());
  }

  @Test
  void rowsThatAreAllReplacedAreNotCompared() throws IOException {
    lake.add("a", "{'id':1}");
    lake.load().orThrow();
    lake.add("b", "{'id':2}");
    assertTrue(
        lake.loader()
            .converter(Converter.builder().unique(ID).minRows(2).build())
            .replace(true)
            .build()
            .load(lake.landing())
            .ok());
  }

  @Test
  void twoLoadersCannotBothAddTheSameValue() throws Exception {
    lake.add("a", "{'id':0}");
    lake.load().orThrow();
    Path rival = Files.writeString(directory.resolve("rival.jsonl"), "{\"id\":1}");
    lake.add("b", "{'id':1}");
    AtomicBoolean hasRaced = new AtomicBoolean();
    Validator.Builder racing =
        Validator.builder()
            .progress(
                (done, total) -> {
                  if (!hasRaced.getAndSet(true)) {
                    lake.loader().build().load(Input.of(rival)).orThrow();
                  }
                });
    assertFalse(lake.load(Lake.under(racing).unique(ID)).ok());
    assertEquals("0 1", lake.ids());
  }

  @Test
  void keepGoingLeavesOutTheFileWithTheRepeatAndNoOther() throws IOException {
    lake.add("a", "{'id':1}");
    lake.add("b", "{'id':1}", "{'id':2}");
    lake.add("c", "{'id':2}", "{'id':3}");
    Result result =
        lake.loader()
            .converter(Converter.builder().unique(ID).build())
            .keepGoing(true)
            .build()
            .load(lake.landing());
    assertEquals(1, LoadSummary.of(result).filesLeftOut().size());
    assertEquals("not-unique", result.errors().get(0).rule());
    assertEquals("1 2 3", lake.ids());
  }

  @Test
  void theRowsOfSkippedFilesCountTowardsSizeAndAge() throws IOException {
    Converter.Builder rules =
        Converter.builder().minRows(2).maxAge(FieldPath.parse("at"), Duration.ofDays(1));
    lake.add(
        "a", "{'id':1,'at':'" + Instant.now().truncatedTo(ChronoUnit.SECONDS) + "'}", "{'id':2}");
    lake.load(rules).orThrow();
    Path late = lake.add("b", "{'id':3,'at':'2001-01-01T00:00:00Z'}");
    assertEquals(
        2, lake.loader().converter(rules.build()).build().load(Input.of(late)).errors().size());
    assertTrue(lake.load(rules).ok());
  }

  @Test
  void aLoadWithNothingNewFailsOnceTheTableIsStale() throws IOException {
    lake.add("a", "{'id':1,'at':'2001-01-01T00:00:00Z'}");
    lake.load().orThrow();
    assertEquals(
        "stale",
        lake.load(Converter.builder().maxAge(FieldPath.parse("at"), Duration.ofDays(1)))
            .errors()
            .get(0)
            .rule());
  }

  @Test
  void aWarningThatComesAfterTheScanAlsoFailsTheLoadOnRequest() throws IOException {
    lake.add("a", "{'id':1}");
    lake.load().orThrow();
    lake.add("copy", "{'id':1}");
    assertEquals(
        "repeated-file",
        lake.load(Lake.under(Validator.builder().failOnWarnings(true))).errors().get(0).rule());
    assertEquals("1", lake.ids());
    assertEquals(1, lake.files(".parquet").size());
  }
}
