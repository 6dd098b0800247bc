package dev.joist.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.iceberg.testing.DriftScenario;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A table that is loaded in batches equals one that is loaded at once. */
class DriftProperties {
  static LongStream seeds() {
    long first = Long.getLong("joist.seed", 0);
    return LongStream.range(first, first + Long.getLong("joist.seeds", 12));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void batchesChangeNothing(long seed, @TempDir Path directory) throws IOException, SQLException {
    Lake lake = new Lake(directory);
    lake.catalog().close();
    DriftScenario.Reader reader =
        new DriftScenario.Reader() {
          @Override
          public String schema(String table) {
            return lake.schema(table);
          }

          @Override
          public List<String> rows(String table, OptionalLong snapshot) {
            IcebergTable current = lake.loader().table(table).build().table();
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            (snapshot.isPresent() ? current.snapshot(snapshot.getAsLong()) : current).cat(out);
            return out.toString(UTF_8).lines().toList();
          }
        };
    new DriftScenario(directory.resolve("in"), seed, reader)
        .run(
            lake.loader().tableProperty("format-version", seed % 2 == 0 ? "2" : "3"),
            lake.uri(),
            Lake.NAME.toString());
  }
}
