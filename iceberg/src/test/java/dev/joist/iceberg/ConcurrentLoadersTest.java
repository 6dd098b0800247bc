package dev.joist.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.converter.Converter;
import dev.joist.iceberg.testing.Faults;
import dev.joist.inference.Input;
import dev.joist.inference.Result;
import dev.joist.inference.testing.Samples;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests loads during which another writer commits first. */
class ConcurrentLoadersTest {
  private Lake lake;

  @BeforeEach
  void start(@TempDir Path directory) {
    lake = new Lake(directory);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFileThatAConcurrentLoaderHasLoadedIsNotLoadedAgain(boolean tableExists)
      throws IOException, SQLException {
    lake.add("a", "{'id':1}");
    if (tableExists) {
      lake.load();
    }
    lake.add("b", "{'id':2}");
    assertEquals(
        0,
        LoadSummary.of(loadWithConflict(Converter.builder(), lake.landing(), lake::load))
            .filesLoaded());
    assertEquals("1 2", lake.ids());
    assertEquals(tableExists ? 2 : 1, lake.files(".parquet").size());
  }

  @Test
  void aStreamIsValidatedAgainAfterAConcurrentLoaderAddsAColumn() throws IOException, SQLException {
    lake.add("a", "{'id':1}");
    lake.load();
    lake.add("b", "{'id':2,'x':0.5}");
    loadWithConflict(
        Converter.builder(),
        Input.builder().stream(
                "stream", new ByteArrayInputStream("{\"id\":3,\"x\":1}".getBytes(UTF_8)))
            .build(),
        lake::load);
    assertEquals("{'id':1} {'id':2,'x':0.5} {'id':3,'x':1.0}", lake.rows());
  }

  @Test
  void anUpsertIsComparedWithTheRowsOfAConcurrentLoader() throws IOException, SQLException {
    lake.add("a", "{'id':1,'v':1,'op':'u'}");
    lake.load(Lake.keyed());
    lake.add("b", "{'id':1,'v':3,'op':'u'}", "{'id':2,'v':1,'op':'u'}");
    loadWithConflict(
        Lake.keyed(), Samples.json("{\"id\":1,\"v\":2}{\"id\":2,\"v\":2}"), lake::load);
    assertEquals("3 2", lake.query("SELECT v FROM t ORDER BY id"));
  }

  @Test
  void concurrentLoadersAllCommitEveryBatch() {
    Loader loader = lake.loader().build();
    List<CompletableFuture<Void>> writers =
        IntStream.range(0, 4)
            .mapToObj(
                writer ->
                    CompletableFuture.runAsync(
                        () -> {
                          for (int batch = 0; batch < 10; batch++) {
                            loader
                                .load(
                                    Samples.json("{\"id\":" + (writer / 2 * 10 + batch) + "}"),
                                    writer / 2 + "-" + batch)
                                .orThrow();
                          }
                        },
                        task -> new Thread(task).start()))
            .toList();
    writers.forEach(CompletableFuture::join);
    assertEquals("20 20", lake.query("SELECT count(*) || ' ' || count(DISTINCT id) FROM t"));
  }

  private Result loadWithConflict(Converter.Builder converter, Input input, Runnable other)
      throws SQLException {
    try (Faults faults = new Faults()) {
      Loader loader = lake.loader(faults, converter);
      faults.beforeCommit(other);
      return loader.load(input);
    }
  }
}
