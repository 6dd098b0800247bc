package dev.joist.iceberg;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.converter.pipeline.LocalEngine;
import dev.joist.core.storage.LocalStorage;
import dev.joist.core.storage.Storage;
import dev.joist.iceberg.settings.LoaderSettings;
import dev.joist.inference.testing.Samples;
import dev.joist.shaded.org.apache.commons.io.file.PathUtils;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Tests a load into a table that Joist 0.2.0 wrote. The fixture's metadata gives its location as
 * /tmp/joist-0.2.0.
 */
class ReleasedTableTest {
  private static final long TIME_OF_A = 1798724714453391508L;

  @Test
  void aTableWithAVersionOneLedgerLoadsOnlyWhatIsNew(@TempDir Path directory) throws IOException {
    PathUtils.copyDirectory(Path.of("src/test/resources/ledger-1"), directory);
    Storage moved =
        name -> LocalStorage.HERE.locate(name.replace("/tmp/joist-0.2.0", directory.toString()));
    Lake lake = new Lake(directory, moved, new Lake(directory).uri());
    Loader loader =
        LoaderSettings.of(lake.loader().catalog(lake.uri()).build())
            .loaderOn(new LocalEngine(moved));

    assertEquals(1, LoadSummary.of(loader.load(Samples.json("{}"), "batch-1")).filesSkipped());
    // The ledger has a.jsonl under /tmp/joist-0.2.0, which no longer exists, with this modification
    // time.
    Files.setLastModifiedTime(
        directory.resolve("in/a.jsonl"), FileTime.from(TIME_OF_A, TimeUnit.NANOSECONDS));
    assertEquals(1, LoadSummary.of(loader.load(lake.landing())).filesSkipped());

    String key = "{'shop':'é','day':'2026-03-01','price':1.5,";
    loader
        .load(
            Samples.json(
                (key
                        + "'id':1,'v':'2026-03-01T00:00:04Z','op':'too old'}"
                        + key
                        + "'id':2,'v':'2026-03-01T00:00:09Z','op':'u','any':'text'}")
                    .replace('\'', '"')))
        .orThrow();
    assertEquals("2 \"text\"", lake.query("SELECT id || ' ' || \"any\" FROM t"));
  }
}
