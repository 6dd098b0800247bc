package dev.joist.iceberg;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.converter.Converter;
import dev.joist.core.source.Sources;
import dev.joist.core.source.Syntax;
import dev.joist.core.storage.StoragePath;
import dev.joist.iceberg.internal.catalog.CatalogConnection;
import dev.joist.iceberg.internal.commit.Committer;
import dev.joist.iceberg.internal.commit.PinnedTransaction;
import dev.joist.iceberg.internal.commit.TableState;
import dev.joist.iceberg.internal.ledger.Ledger;
import dev.joist.iceberg.internal.ledger.LedgerUpdate;
import dev.joist.iceberg.internal.ledger.write.LedgerAppend;
import dev.joist.iceberg.internal.read.LiveRows;
import dev.joist.iceberg.settings.LoaderSettings;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.testing.Samples;
import dev.joist.shaded.org.apache.commons.io.file.PathUtils;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.BaseTransaction;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.TableIdentifier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests that the ledger's own table gives the right answers, whatever else happens to it. */
class LedgerTableTest {
  private static final TableIdentifier RENAMED = TableIdentifier.of("shop", "renamed");

  private Lake lake;

  @BeforeEach
  void loadOneFile(@TempDir Path directory) throws IOException {
    lake = new Lake(directory);
    lake.add("a", "{'id':1}");
    lake.load();
  }

  @Test
  void theLedgerSurvivesTheDeletionOfEveryFileThatIcebergDoesNotName() throws IOException {
    lake.table().newAppend().commit();
    lake.table().expireSnapshots().expireOlderThan(Long.MAX_VALUE).commit();
    PathUtils.deleteDirectory(lake.files("_joist").get(0));
    assertEquals(1, LoadSummary.of(lake.load()).filesSkipped());
  }

  @Test
  void theRowsOfAnAttemptThatFailedAfterItsLedgerWasWrittenDoNotCount() throws IOException {
    TableOperations table = ((BaseTable) lake.table()).operations();
    String before = table.current().metadataFileLocation();
    lake.add("b", "{'id':2}");
    lake.load();
    lake.add("c", "{'id':3}");
    lake.load();
    // Only the table goes back, so its ledger has two commits that the table never made.
    lake.catalog().dropTable(Lake.NAME, /* purge= */ false);
    lake.catalog().registerTable(Lake.NAME, before);
    for (int id = 4; id < 7; id++) {
      lake.loader().build().load(Samples.json("{\"id\":" + id + "}")).orThrow();
    }
    assertEquals(2, LoadSummary.of(lake.load()).filesLoaded());
    assertEquals("1 2 3 4 5 6", lake.ids());
  }

  @Test
  void aRenamedTableTakesItsLedgerAlong() {
    lake.catalog().renameTable(Lake.NAME, RENAMED);
    Loader renamed = lake.loader().table(RENAMED.toString()).build();
    assertEquals(1, LoadSummary.of(renamed.load(lake.landing())).filesSkipped());

    lake.catalog().dropTable(Lake.LEDGER, /* purge= */ true);
    assertEquals(1, LoadSummary.of(renamed.load(lake.landing())).filesSkipped());
  }

  @Test
  void aTableThatIsRegisteredInAnotherCatalogFindsItsLedgersFiles(@TempDir Path elsewhere) {
    Lake other = new Lake(elsewhere);
    other
        .catalog()
        .registerTable(
            Lake.NAME, ((BaseTable) lake.table()).operations().current().metadataFileLocation());

    assertEquals(
        1,
        LoadSummary.of(other.loader().catalog(other.uri()).build().load(lake.landing()))
            .filesSkipped());
    assertTrue(other.catalog().tableExists(Lake.LEDGER));
  }

  @Test
  void aNewTableOfTheSameNameLoadsEveryFileAgain() {
    lake.catalog().dropTable(Lake.NAME, /* purge= */ true);
    assertEquals(1, LoadSummary.of(lake.load()).filesLoaded());
    assertEquals(1, LoadSummary.of(lake.load()).filesSkipped());
  }

  @Test
  void aLedgerTableTakesNoLoadsAndAnotherTableOfItsNameIsLeftAlone() {
    Loader intoLedger = lake.loader().table(Lake.LEDGER.toString()).build();
    assertTrue(
        assertThrows(JoistException.class, () -> intoLedger.load(lake.landing()))
            .getMessage()
            .contains("is the ledger of shop.orders"));

    Table usersOwn =
        lake.catalog()
            .createTable(TableIdentifier.of("shop", "x_joist_ledger"), lake.table().schema());
    Loader loader = lake.loader().table("shop.x").build();
    assertTrue(
        assertThrows(JoistException.class, () -> loader.load(lake.landing()))
            .getMessage()
            .contains("rename that table"));
    usersOwn.refresh();
    assertEquals(List.of(), usersOwn.history());
  }

  @Test
  void manyDeletedKeysStayDeletedThroughTheLedgersCompaction() {
    Loader loader = lake.loader().table(RENAMED.toString()).converter(Lake.keyed().build()).build();
    for (int batch = 0; batch < 3; batch++) {
      loader.load(changes(IntStream.iterate(batch, id -> id + 3).limit(10_000), 5, "d")).orThrow();
    }
    loader.table().compact();

    assertEquals(
        1,
        loader
            .load(changes(IntStream.of(0, 14_999, 29_999, 30_000), 4, "u"))
            .rows()
            .orElseThrow()
            .kept());
    assertEquals(
        2, loader.load(changes(IntStream.range(1, 30_002), 4, "u")).rows().orElseThrow().kept());
  }

  @Test
  void aQueryReadsOnlyTheRowGroupsThatCanHoldItsRows() throws IOException {
    Loader loader = lake.loader().table(RENAMED.toString()).converter(Lake.keyed().build()).build();
    loader.load(changes(IntStream.range(0, 100_000).map(id -> 2 * id), 5, "d")).orThrow();
    loader.load(changes(IntStream.range(0, 100_000).map(id -> 2 * id + 1), 5, "d")).orThrow();
    loader.table().compact(1);
    DataFile ledger =
        LiveRows.plan(
                lake.catalog()
                    .loadTable(TableIdentifier.of("shop", "renamed_joist_ledger"))
                    .newScan())
            .get(0)
            .file();
    // Spoil the row groups in the middle, where the keys around 100,000 lie.
    List<Long> rowGroups = ledger.splitOffsets();
    try (FileChannel file =
        FileChannel.open(Path.of(URI.create(ledger.location())), StandardOpenOption.WRITE)) {
      long start = rowGroups.get(2);
      file.write(ByteBuffer.allocate((int) (rowGroups.get(rowGroups.size() - 2) - start)), start);
    }

    assertEquals(
        0, loader.load(changes(IntStream.of(1, 199_999), 4, "u")).rows().orElseThrow().kept());
    assertThrows(
        JoistException.class, () -> loader.load(changes(IntStream.of(100_000), 4, "u")).orThrow());
  }

  private static Input changes(IntStream ids, int version, String operation) {
    return Samples.json(
        ids.mapToObj(
                id -> "{\"id\":" + id + ",\"v\":" + version + ",\"op\":\"" + operation + "\"}\n")
            .collect(joining()));
  }

  @Test
  void aTableThatIsRenamedBackAndForthStoresEachRowOfItsLedgerOnce() {
    TableIdentifier name = Lake.NAME;
    for (int id = 2; id < 8; id++) {
      TableIdentifier next = name.equals(RENAMED) ? Lake.NAME : RENAMED;
      lake.catalog().renameTable(name, next);
      name = next;
      lake.loader()
          .table(name.toString())
          .build()
          .load(Samples.json("{\"id\":" + id + "}"))
          .orThrow();
    }
    assertEquals(
        "0",
        lake.query(
            lake.catalog().loadTable(Lake.LEDGER),
            "SELECT count(*) - count(DISTINCT (lookup, attempt)) FROM t"));
    assertEquals(1, LoadSummary.of(lake.load()).filesSkipped());
  }

  @Test
  void aLedgerTableThatIsDroppedDuringALoadIsFilledAgain() throws IOException {
    Loader loader = lake.loader().build();
    TableOperations table = ((BaseTable) lake.table()).operations();
    try (CatalogConnection connection = connect()) {
      TableState read = Committer.readWithLedger(() -> TableState.of(connection));
      lake.catalog().dropTable(Lake.LEDGER, /* purge= */ false);
      PinnedTransaction attempt = PinnedTransaction.on(read);
      LedgerAppend.stage(read.ledger().amendLastLoad(new LedgerUpdate(null)), attempt);
      table.commit(table.current(), ((BaseTransaction) attempt.transaction()).currentMetadata());
    }
    assertEquals(1, LoadSummary.of(loader.load(lake.landing())).filesSkipped());
  }

  private CatalogConnection connect() throws IOException {
    return CatalogConnection.open(
        LoaderSettings.of(lake.loader().build()).address(), lake.storage(), false);
  }

  @Test
  void aSlowLoadStillReadsItsLedgerAfterRivalsHaveExpiredThatVersion() throws IOException {
    // A small file is read whole with its footer, so the ledger needs a large one.
    lake.loader()
        .build()
        .load(
            Samples.json("{\"id\":0}"),
            new Random(1).ints(200_000).mapToObj(Integer::toHexString).collect(joining()))
        .orThrow();
    lake.loader().build().table().compact(1);
    try (CatalogConnection connection = connect()) {
      Ledger slow = TableState.of(connection).ledger();
      for (int id = 2; id < 5; id++) {
        lake.loader().build().load(Samples.json("{\"id\":" + id + "}")).orThrow();
        lake.loader().build().table().compact(1);
      }
      StoragePath landing = lake.storage().path(lake.directory().resolve("in"));
      assertEquals(
          List.of(),
          slow.unreadDirectories(
              new Sources(List.of(), 0, Syntax.STRICT, List.of(), List.of(landing))));
    }
  }

  @Test
  void theVersionOfTheLedgerThatTheTableNamesOutlivesTheLoadsSnapshot(@TempDir Path elsewhere)
      throws IOException {
    lake.add("b", "{'id':2}");
    lake.load();
    lake.loader().build().table().compact(1);
    lake.table().newAppend().commit();
    lake.loader().build().table().compact(1);

    Lake other = new Lake(elsewhere);
    other
        .catalog()
        .registerTable(
            Lake.NAME, ((BaseTable) lake.table()).operations().current().metadataFileLocation());
    assertEquals(
        2,
        LoadSummary.of(other.loader().catalog(other.uri()).build().load(lake.landing()))
            .filesSkipped());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void neitherAnOldTagNorLoadsWithoutRowsMakeTheLedgersSnapshotsPileUp(boolean addsRows)
      throws IOException {
    lake.table()
        .manageSnapshots()
        .createTag("audit", lake.table().currentSnapshot().snapshotId())
        .commit();
    Loader loader =
        lake.loader()
            .tableProperty("joist.snapshots-kept", "2")
            .tableProperty("write.metadata.previous-versions-max", addsRows ? "100" : "2")
            .build();
    for (int id = 2; id < 20; id++) {
      if (addsRows) {
        lake.add("f" + id, "{'id':" + id + "}");
      } else {
        Files.setLastModifiedTime(lake.directory().resolve("in/a.jsonl"), FileTime.fromMillis(id));
      }
      loader.load(lake.landing()).orThrow();
    }
    int kept = lake.catalog().loadTable(Lake.LEDGER).history().size();
    assertTrue(kept < 10, kept + " snapshots");
  }

  @Test
  void aReplicaWithAnIdOfItsOwnKeepsTheLedgerWhenOnlyACompactionsSnapshotIsLeft()
      throws IOException {
    lake.add("b", "{'id':2}");
    lake.load();
    String original = ((BaseTable) lake.table()).operations().current().metadataFileLocation();
    Path replica = lake.directory().resolve("00001-replica.metadata.json");
    Files.writeString(
        replica,
        Files.readString(Path.of(URI.create(original)))
            .replaceFirst(lake.table().uuid().toString(), UUID.randomUUID().toString()));
    lake.catalog().registerTable(RENAMED, "file://" + replica);
    Loader loader = lake.loader().table(RENAMED.toString()).build();

    loader.table().compact(1);
    assertEquals(2, LoadSummary.of(loader.load(lake.landing())).filesSkipped());
  }

  @Test
  void aDroppedTablesLedgerWhoseFilesAreGoneIsNamedAsTheCause() throws IOException {
    lake.add("a", "{'id':1}");
    lake.load().orThrow();
    lake.catalog().dropTable(Lake.NAME, /* purge= */ false);
    PathUtils.deleteDirectory(lake.directory().resolve("lake/shop"));

    assertTrue(lake.refusal(Converter.builder()).contains("left from a dropped table"));
    lake.catalog().dropTable(Lake.LEDGER, /* purge= */ false);
    lake.load().orThrow();
    assertEquals("1", lake.ids());
  }
}
