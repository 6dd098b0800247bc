package dev.joist.iceberg;

import dev.joist.core.storage.LocalStorage;
import dev.joist.iceberg.testing.CommitScenario;
import dev.joist.iceberg.testing.Faults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.jdbc.JdbcCatalog;

/** Runs {@link CommitScenario} with each kind of fault, and reads the table with DuckDB. */
class CommitProperties {
  @Property(seed = "13")
  void theTableEqualsAModelWhicheverStepOfALoadOrACompactionFails(
      @ForAll Faults.Kind kind, @ForAll @IntRange(min = 2, max = 3) int formatVersion)
      throws IOException, SQLException {
    Path directory = Files.createTempDirectory("joist");
    Lake lake = new Lake(directory);
    try (JdbcCatalog catalog = lake.catalog()) {
      new CommitScenario(
              directory.resolve("in"),
              Long.getLong("joist.seed", 13) * 100 + kind.name().length() * 2L + formatVersion,
              () ->
                  catalog.tableExists(Lake.NAME)
                      ? lake.query("SELECT id || ':' || v FROM t ORDER BY id")
                      : "")
          .run(
              lake.loader()
                  .tableProperty(TableProperties.FORMAT_VERSION, Integer.toString(formatVersion)),
              lake.uri(),
              kind,
              /* exhaustiveBatches= */ formatVersion == 2 ? 2 : 0);
    } finally {
      LocalStorage.HERE.path(directory).delete();
    }
  }
}
