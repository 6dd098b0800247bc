package dev.joist.iceberg;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.converter.Converter;
import dev.joist.inference.FieldPath;
import dev.joist.inference.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.catalog.TableIdentifier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests which files a load's maintenance deletes, and which it must keep. */
class CleanUpTest {
  private static final TableIdentifier COPY = TableIdentifier.of("shop", "copy");

  private Lake lake;
  private int batches;

  @BeforeEach
  void makeTableWithAShortHistory(@TempDir Path directory) throws IOException {
    lake = new Lake(directory);
    loadBatches(1);
    set("joist.snapshots-kept", "2");
    set(TableProperties.METADATA_PREVIOUS_VERSIONS_MAX, "2");
  }

  @Test
  void metadataStaysBoundedAndTheLedgerWhole() throws IOException {
    loadBatches(60);
    assertEquals("61", lake.query("SELECT count(*) FROM t"));
    assertTrue(
        lake.files(".json").size() <= 3
            && lake.files(".avro").size() <= 30
            && lake.files(".parquet").size() <= 25,
        lake.files("").toString());
    assertTrue(
        lake.ledgerFiles(".json").size() <= 5
            && lake.ledgerFiles(".avro").size() <= 40
            && lake.ledgerFiles(".parquet").size() <= 30,
        lake.ledgerFiles("").toString());
    String current = ((BaseTable) lake.table()).operations().current().metadataFileLocation();
    assertTrue(
        current.endsWith(
            "/" + Files.readString(lake.files("version-hint.text").get(0)) + ".metadata.json"));
  }

  @Test
  void aPuffinFileStaysWhileOneOfItsVectorsIsLive() throws IOException {
    set(TableProperties.FORMAT_VERSION, "3");
    List<List<Integer>> keys =
        List.of(
            List.of(11, 12),
            List.of(21, 22),
            List.of(11, 21),
            List.of(12),
            List.of(31),
            List.of(32),
            List.of(33),
            List.of(34));
    for (List<Integer> batch : keys) {
      lake.add(
          "keys" + batches++, batch.stream().map(id -> "{'id':" + id + "}").toArray(String[]::new));
      lake.load();
    }
    assertEquals("0 11 12 21 22 31 32 33 34", lake.ids());
  }

  @Test
  void nothingIsDeletedWhereGarbageCollectionIsOff() throws IOException {
    set(TableProperties.GC_ENABLED, "false");
    List<Path> before = lake.files("");
    loadBatches(8);
    assertTrue(lake.files("").containsAll(before));
  }

  @Test
  void aFileThatWasTakenOverFromElsewhereIsNeverDeleted() throws IOException {
    Path outside =
        Files.copy(lake.files(".parquet").get(0), lake.directory().resolve("outside.parquet"));
    DataFile file =
        DataFiles.builder(PartitionSpec.unpartitioned())
            .withPath(outside.toString())
            .withRecordCount(1)
            .withFileSizeInBytes(Files.size(outside))
            .build();
    lake.table().newAppend().appendFile(file).commit();
    lake.table().newDelete().deleteFile(file).commit();
    loadBatches(6);
    assertTrue(Files.exists(outside));
  }

  @ParameterizedTest
  @CsvSource({
    "history.expire.min-snapshots-to-keep, 6",
    "history.expire.max-snapshot-age-ms, 3600000"
  })
  void snapshotExpiryRespectsIcebergsRetentionProperties(String property, String value)
      throws IOException {
    set(property, value);
    loadBatches(7);
    assertEquals(8, lake.table().history().size());
  }

  @Test
  void loadsContinueAfterTheCatalogIsRestoredToThePreviousLoad() throws IOException {
    Path catalog = lake.files("catalog.db").get(0);
    for (int round = 0; round < 6; round++) {
      byte[] backup = Files.readAllBytes(catalog);
      loadBatches(1);
      Files.write(catalog, backup);
      assertEquals(List.of(), lake.load().notes());
    }
    assertEquals("0 1 2 3 4 5 6", lake.ids());
  }

  @Test
  void aReplicaTakesItsOwnCopyOfTheLedgerAndDeletesNothingOfTheOriginals() throws IOException {
    loadBatches(2);
    lake.catalog()
        .registerTable(
            COPY, ((BaseTable) lake.table()).operations().current().metadataFileLocation())
        .updateLocation()
        .setLocation("file://" + lake.directory().resolve("replica"))
        .commit();
    List<Path> original = filesOfTheOriginal();
    Loader replica = lake.loader().table(COPY.toString()).build();

    assertEquals(3, LoadSummary.of(replica.load(lake.landing())).filesSkipped());
    assertFalse(
        lake.catalog().loadTable(COPY).properties().get("joist.ledger").contains("shop/orders"));
    for (int id = 0; id < 8; id++) {
      replica.load(Samples.json("{\"id\":" + id + "}")).orThrow();
    }
    assertEquals(original, filesOfTheOriginal());
  }

  @Test
  void aTableCreatedFromAnotherTablesDefinitionFindsItsKeyByNameAndLeavesTheVersionHint(
      @TempDir Path directory) throws IOException {
    lake = new Lake(directory);
    lake.add("a", "{'gone':1,'id':1,'v':2,'op':'u'}");
    lake.load(Lake.keyed());
    lake.table().updateSchema().deleteColumn("gone").commit();
    String hint = Files.readString(lake.files("version-hint.text").get(0));
    Table copy =
        lake.catalog()
            .buildTable(COPY, lake.table().schema())
            .withProperties(lake.table().properties())
            .withLocation(lake.table().location())
            .create();

    lake.add("b", "{'id':1,'v':1,'op':'older'}");
    lake.loader().table(COPY.toString()).build().load(lake.landing()).orThrow();
    copy.refresh();
    assertEquals("1 2", lake.query(copy, "SELECT id || ' ' || v FROM t"));
    assertEquals(hint, Files.readString(lake.files("version-hint.text").get(0)));
  }

  @Test
  void theRejectsOfThisTablesKilledLoadsGoOnceTheyAreOld() throws IOException {
    Path directory = lake.files("_joist").get(0);
    String own = "." + lake.table().uuid();
    Files.setLastModifiedTime(
        Files.createFile(directory.resolve(own + "_01.rejects")), FileTime.fromMillis(1));
    Path anothers =
        Files.setLastModifiedTime(
            Files.createFile(directory.resolve(".0_02.rejects")), FileTime.fromMillis(1));
    Path recent = Files.createFile(directory.resolve(own + "_03.rejects"));
    loadBatches(1);
    assertEquals(Set.of(anothers, recent), Set.copyOf(lake.files(".rejects")));
  }

  private List<Path> filesOfTheOriginal() throws IOException {
    return Stream.concat(lake.files("").stream(), lake.ledgerFiles("").stream())
        .filter(file -> file.toString().contains("shop/orders"))
        .toList();
  }

  private void loadBatches(int count) throws IOException {
    for (int i = 0; i < count; i++) {
      lake.add("batch" + batches, "{'id':" + batches++ + "}");
      assertTrue(lake.load(Converter.builder().primaryKey(FieldPath.parse("id"))).ok());
    }
  }

  private void set(String property, String value) {
    lake.table().updateProperties().set(property, value).commit();
  }
}
