package dev.joist.iceberg;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.converter.pipeline.LocalEngine;
import dev.joist.core.storage.LocalStorage;
import dev.joist.core.storage.Storage;
import dev.joist.iceberg.internal.schema.WriteProperties;
import dev.joist.iceberg.settings.LoaderSettings;
import dev.joist.inference.testing.Samples;
import dev.joist.shaded.org.apache.commons.io.file.PathUtils;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import org.apache.iceberg.BaseTable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Tests a load into a table that Joist 0.2.0 wrote. The fixture's metadata gives its location as
 * /tmp/joist-0.2.0.
 */
class ReleasedTableTest {
  private static final String KEY = "{'shop':'é','day':'2026-03-01','price':1.5,";
  private static final long TIME_OF_A = 1798724714453391508L;

  @Test
  void aTableWithAVersionOneLedgerLoadsOnlyWhatIsNew(@TempDir Path directory) throws IOException {
    Lake lake = copyOfTheReleasedTable(directory);
    Loader loader = loaderOf(lake);

    assertEquals(1, LoadSummary.of(loader.load(Samples.json("{}"), "batch-1")).filesSkipped());
    assertEquals(1, LoadSummary.of(loader.load(lake.landing())).filesSkipped());

    loader
        .load(
            Samples.json(
                (KEY
                        + "'id':1,'v':'2026-03-01T00:00:04Z','op':'too old'}"
                        + KEY
                        + "'id':2,'v':'2026-03-01T00:00:09Z','op':'u','any':'text'}")
                    .replace('\'', '"')))
        .orThrow();
    assertEquals("2 \"text\"", lake.query("SELECT id || ' ' || \"any\" FROM t"));
  }

  @Test
  void theFirstLoadMigratesTheLedgerSoThatItsOldFilesAreNotNeededAgain(@TempDir Path directory)
      throws IOException {
    Lake lake = copyOfTheReleasedTable(directory);
    Loader loader = loaderOf(lake);
    assertEquals(
        OptionalLong.empty(),
        LoadSummary.of(loader.load(Samples.json("{}"), "batch-1")).snapshot());

    PathUtils.deleteDirectory(lake.files("_joist").get(0));
    loader.table().compact(1);

    assertTrue(lake.table().properties().get("joist.ledger").startsWith("{\"version\":2,"));
    assertEquals(1, LoadSummary.of(loader.load(Samples.json("{}"), "batch-1")).filesSkipped());
    assertEquals(1, LoadSummary.of(loader.load(lake.landing())).filesSkipped());
    String tooOld = KEY + "'id':1,'v':'2026-03-01T00:00:04Z','op':'too old'}";
    assertEquals(
        0, loader.load(Samples.json(tooOld.replace('\'', '"'))).rows().orElseThrow().kept());
  }

  @Test
  void aDryRunReadsAVersionOneLedgerAndLeavesItAsItIs(@TempDir Path directory) throws IOException {
    Lake lake = copyOfTheReleasedTable(directory);
    Loader dry =
        LoaderSettings.of(lake.loader().catalog(lake.uri()).dryRun(true).build())
            .loaderOn(new LocalEngine(lake.storage()));

    assertEquals(1, LoadSummary.of(dry.load(lake.landing())).filesSkipped());
    assertFalse(lake.catalog().tableExists(Lake.LEDGER));
  }

  @Test
  void loadsCompactATableThatAnEarlierReleaseMade(@TempDir Path directory) throws IOException {
    assertTrue(
        WriteProperties.compacts(
            ((BaseTable) copyOfTheReleasedTable(directory).table()).operations().current()));
  }

  private static Lake copyOfTheReleasedTable(Path directory) throws IOException {
    PathUtils.copyDirectory(Path.of("src/test/resources/ledger-1"), directory);
    // The ledger has a.jsonl under /tmp/joist-0.2.0, which no longer exists, with this modification
    // time.
    Files.setLastModifiedTime(
        directory.resolve("in/a.jsonl"), FileTime.from(TIME_OF_A, TimeUnit.NANOSECONDS));
    Storage moved =
        name -> LocalStorage.HERE.locate(name.replace("/tmp/joist-0.2.0", directory.toString()));
    return new Lake(directory, moved, new Lake(directory).uri());
  }

  private static Loader loaderOf(Lake lake) {
    return LoaderSettings.of(lake.loader().catalog(lake.uri()).build())
        .loaderOn(new LocalEngine(lake.storage()));
  }
}
