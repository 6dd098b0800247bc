package dev.joist.iceberg.internal.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.core.storage.LocalStorage;
import dev.joist.iceberg.internal.catalog.StorageIO;
import dev.joist.iceberg.internal.ledger.index.LedgerQuery;
import dev.joist.inference.testing.Archives;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VersionOneLedgerTest {
  @Test
  void onlyOverwrittenEntriesAndTheirContinuationsAreRepeatedAsFormer(@TempDir Path directory)
      throws IOException {
    String lines =
        load("a", "")
            + entry("first")
            + load("b", "a")
            + entry("second")
            + load("c", "b")
            + continued("second")
            + entry("grown")
            + load("d", "c")
            + continued("first");
    Path log = Files.write(directory.resolve("loads.gz"), Archives.gzip(lines.getBytes(UTF_8)));
    String property =
        "{\"loads\":["
            + LedgerLine.print("location", "file://" + log, "bytes", Files.size(log))
            + "],\"deletions\":[]}";
    TableMetadata table =
        TableMetadata.newTableMetadata(
            new Schema(), PartitionSpec.unpartitioned(), "file://" + directory, Map.of());

    List<String> former = new ArrayList<>();
    new VersionOneLedger(property, table, new StorageIO(LocalStorage.HERE))
        .find(
            LedgerQuery.startingWith(Lookups.FORMER),
            row -> former.add(row.commit() + " " + LedgerLine.of(row).text("digest")));

    assertEquals(List.of("1 first", "4 first"), former);
  }

  private static String load(String id, String parent) {
    return LedgerLine.print("load", id, "parent", parent, "snapshot", 1, "sequence", 1);
  }

  private static String entry(String digest) {
    return LedgerLine.print(
        "file", "file:///app.jsonl", "size", 1, "version", "1", "digest", digest);
  }

  private static String continued(String digest) {
    return LedgerLine.print("continued", "file:///app.jsonl", "digest", digest);
  }
}
