package dev.joist.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.converter.Converter;
import dev.joist.converter.pipeline.LocalEngine;
import dev.joist.core.storage.LocalStorage;
import dev.joist.core.storage.Storage;
import dev.joist.iceberg.internal.read.LiveRows;
import dev.joist.iceberg.settings.LoaderSettings;
import dev.joist.iceberg.testing.Faults;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.testing.Samples;
import dev.joist.shaded.org.apache.commons.io.function.Uncheck;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.TableUtil;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Tests which files a load and {@link IcebergTable#compact} merge, and that the rows stay the same.
 */
class CompactionTest {
  private Lake lake;
  private int batches;

  @BeforeEach
  void start(@TempDir Path directory) {
    lake = new Lake(directory);
  }

  @Test
  void theEleventhSmallFileMakesALoadMergeInACommitOfItsOwn() {
    for (int id = 0; id < 10; id++) {
      append(lake.loader(), "{'id':" + id + "}");
    }
    assertEquals("10+0", lake.liveFiles());

    long loaded = append(lake.loader(), "{'id':10}");

    Snapshot merged = lake.table().currentSnapshot();
    assertEquals(
        List.of("1+0", "replace", loaded),
        List.of(lake.liveFiles(), merged.operation(), merged.parentId()));
    assertEquals(
        IntStream.rangeClosed(0, 10).mapToObj(id -> "{'id':" + id + "}").collect(joining(" ")),
        lake.cat());
  }

  @Test
  void aLargeFileIsNotRewrittenWithTinyOnes() throws IOException {
    append(lake.loader(), rows(0, 20_000, 1));
    String large = locations().get(0);
    for (int id = 0; id < 25; id++) {
      append(lake.loader(), "{'id':" + id + "}");
    }
    assertTrue(locations().contains(large) && locations().size() <= 10, locations()::toString);
  }

  @Test
  void aLoadLeavesSmallFilesIfThePropertySaysSoOrAnotherEngineMadeTheTable(
      @TempDir Path elsewhere) {
    append(lake.loader().tableProperty("joist.compact", "false"), "{'id':0}");
    Lake foreign = new Lake(elsewhere);
    foreign
        .catalog()
        .createTable(
            Lake.NAME, new Schema(Types.NestedField.optional(1, "id", Types.LongType.get())));
    for (int id = 0; id < 11; id++) {
      append(lake.loader(), "{'id':1}");
      append(foreign.loader(), "{'id':1}");
    }
    assertEquals(List.of("12+0", "11+0"), List.of(lake.liveFiles(), foreign.liveFiles()));

    append(foreign.loader().tableProperty("joist.compact", "true"), "{'id':1}");
    assertEquals("1+0", foreign.liveFiles());
  }

  @Test
  void aFileWhoseRowsAreAllDeletedIsDropped() {
    upsert(lake.loader(), rows(0, 3, 1));
    upsert(lake.loader(), rows(0, 3, 2));
    assertEquals(List.of("1+0", "2 2 2"), List.of(lake.liveFiles(), lake.query("SELECT v FROM t")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"2", "3"})
  void theDeletesOfFullSizeFilesAreJoinedInsteadOfFoldedIn(String version) throws IOException {
    Loader.Builder tinyTarget =
        lake.loader()
            .tableProperty("format-version", version)
            .tableProperty("write.target-file-size-bytes", "100");
    for (int file = 0; file < 12; file++) {
      upsert(tinyTarget, rows(100 * file, 100, 1));
    }
    List<String> full = locations();
    for (int file = 0; file < 12; file++) {
      upsert(tinyTarget, "{'id':" + 100 * file + ",'v':2,'op':'d'}");
    }
    upsert(tinyTarget, "{'id':1,'v':2,'op':'d'}");

    long deleteFiles =
        tasks().stream()
            .flatMap(task -> task.deletes().stream())
            .map(DeleteFile::location)
            .distinct()
            .count();
    assertEquals(
        List.of(full, 3L, "1187"),
        List.of(locations(), deleteFiles, lake.query("SELECT count(*) FROM t")));
  }

  @Test
  void compactingNowFillsFilesToTheTargetSizeAndThenFindsNothingToDo() throws IOException {
    for (int file = 0; file < 8; file++) {
      append(lake.loader(), rows(5_000 * file, 5_000, 1));
    }
    String before = lake.cat();
    long bytes = tasks().stream().mapToLong(FileScanTask::length).sum();
    IcebergTable table =
        lake.loader()
            .tableProperty("write.target-file-size-bytes", Long.toString(bytes * 2 / 5))
            .build()
            .table();

    CompactionSummary summary = table.compact();

    assertEquals(List.of(8, before), List.of(summary.filesReplaced(), lake.cat()));
    assertTrue(summary.filesWritten() >= 3 && summary.filesWritten() <= 4, summary::toString);
    assertEquals(OptionalLong.empty(), table.compact().snapshot());
  }

  @Test
  void filesStayInTheirPartitionsAfterThePartitioningHasChanged() throws IOException {
    Loader.Builder byShop =
        lake.loader().converter(Converter.builder().partitionBy("shop").build());
    append(byShop, "{'id':1,'shop':'a'}{'id':2,'shop':null}");
    append(byShop, "{'id':3,'shop':'a'}{'id':4,'shop':null}");
    lake.table().updateSpec().removeField("shop").commit();
    append(lake.loader(), "{'id':5,'shop':'a'}");
    append(lake.loader(), "{'id':6,'shop':'b'}");

    lake.loader().build().table().compact();

    assertEquals("3+0", lake.liveFiles());
    assertEquals(
        "1 3 5",
        lake.query(
            lake.table().newScan().filter(Expressions.equal("shop", "a")),
            "SELECT id FROM t WHERE shop = 'a' ORDER BY id"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"2", "3"})
  void rowsThatARivalDeletesDuringACompactionAreDeletedFromTheMergedFile(String version)
      throws SQLException {
    upsert(lake.loader().tableProperty("format-version", version), rows(0, 5, 1));
    upsert(lake.loader(), rows(3, 5, 2));
    CompactionSummary summary;
    try (Faults faults = new Faults()) {
      IcebergTable table = lake.loader(faults, Converter.builder()).table();
      faults.beforeCommit(
          () -> upsert(lake.loader(), "{'id':1,'v':3,'op':'d'}{'id':6,'v':3,'op':'u'}"));
      summary = table.compact();
    }
    assertEquals(
        List.of("0:1 2:1 3:2 4:2 5:2 6:3 7:2", "2+1", 2),
        List.of(
            lake.query("SELECT id || ':' || v FROM t ORDER BY id"),
            lake.liveFiles(),
            summary.filesWritten()));
  }

  @Test
  void aFileThatARivalMergesAndExpiresMeanwhileIsNotReportedAsMissing() {
    append(lake.loader(), "{'id':1}");
    append(lake.loader(), "{'id':2}");
    AtomicBoolean hasRun = new AtomicBoolean();
    Storage overtaken =
        name -> {
          if (name.endsWith(".parquet") && !hasRun.getAndSet(true)) {
            lake.loader().build().table().compact(1);
          }
          return LocalStorage.HERE.locate(name);
        };

    LoaderSettings.of(lake.loader().build()).loaderOn(new LocalEngine(overtaken)).table().compact();
    assertEquals(List.of("1 2", "1+0"), List.of(lake.ids(), lake.liveFiles()));
  }

  @Test
  void aRollbackDuringACompactionBringsItsRowsBack() throws SQLException {
    upsert(lake.loader(), rows(0, 2, 1));
    long second = upsert(lake.loader(), rows(2, 2, 1));
    upsert(lake.loader(), "{'id':0,'v':2,'op':'d'}{'id':9,'v':2,'op':'u'}");
    try (Faults faults = new Faults()) {
      IcebergTable table = lake.loader(faults, Converter.builder()).table();
      faults.beforeCommit(() -> lake.table().manageSnapshots().rollbackTo(second).commit());
      table.compact();
    }
    assertEquals(List.of("0 1 2 3", "1+0"), List.of(lake.ids(), lake.liveFiles()));
  }

  @Test
  void rowsKeepTheirIdsAndSequenceNumbersThroughTwoCompactions() {
    upsert(lake.loader().tableProperty("format-version", "3"), rows(0, 3, 1));
    upsert(lake.loader(), "{'id':1,'v':2,'op':'u'}");
    lake.loader().build().table().compact();
    long nextRowId = ((BaseTable) lake.table()).operations().current().nextRowId();
    upsert(lake.loader(), "{'id':0,'v':2,'op':'d'}{'id':7,'v':2,'op':'u'}");
    lake.loader().build().table().compact();

    assertEquals(
        "1:3:2 2:2:1 7:" + nextRowId + ":4",
        lake.query(
            "SELECT id || ':' || _row_id || ':' || _last_updated_sequence_number FROM t ORDER BY id"));
  }

  @Test
  void aDamagedFileFailsOnlyTheCompactionOfItsOwnPartitionAndNeverTheLoad() throws IOException {
    Loader.Builder byShop =
        lake.loader().converter(Converter.builder().partitionBy("shop").build());
    append(byShop, "{'id':0,'shop':'a'}");
    Path damaged = lake.files(".parquet").get(0);
    Files.write(damaged, new byte[(int) Files.size(damaged)]);
    append(byShop, "{'id':0,'shop':'b'}");
    for (int id = 1; id < 10; id++) {
      append(byShop, "{'id':1,'shop':'a'}{'id':1,'shop':'b'}");
    }

    Result result =
        byShop.build().load(Samples.json("{\"id\":2,\"shop\":\"a\"}{\"id\":2,\"shop\":\"b\"}"));

    assertTrue(
        result.ok() && result.notes().toString().contains(damaged + ": it is not a Parquet file"),
        result.notes()::toString);
    assertEquals("12+0", lake.liveFiles());
    assertThrows(JoistException.class, () -> lake.loader().build().table().compact());
  }

  @Test
  void equalityDeletesAreAppliedByCatUpsertsAndCompaction() throws IOException {
    upsert(lake.loader(), rows(0, 3, 5));
    deleteByEquality("{\"id\":1}{\"id\":2}");
    upsert(lake.loader(), "{'id':1,'v':1,'op':'back'}");
    assertEquals("{'id':0,'v':5,'op':'u'} {'id':1,'v':1,'op':'back'}", lake.cat());

    lake.loader().build().table().compact();
    assertEquals(List.of("0 1", "1+0"), List.of(lake.ids(), lake.liveFiles()));
  }

  @Test
  void expiryKeepsTheSchemaWithADroppedColumnThatEqualityDeletesCompare() {
    append(lake.loader(), "{'id':1,'v':1}{'id':2,'v':2}");
    deleteByEquality("{\"id\":1}");
    lake.table().updateSchema().deleteColumn("id").commit();

    append(lake.loader().tableProperty("joist.snapshots-kept", "1"), "{'v':3}");
    assertEquals("{'v':2} {'v':3}", lake.cat());
  }

  @Test
  void compactionKeepsPromotedRenamedAndDefaultColumnsAndTakesMappedNames() throws IOException {
    Path imported = lake.directory().resolve("imported.parquet");
    lake.catalog()
        .createTable(
            Lake.NAME,
            new Schema(
                Types.NestedField.optional(1, "id", Types.IntegerType.get()),
                Types.NestedField.optional(2, "kg", Types.FloatType.get()),
                Types.NestedField.optional(3, "tag", Types.UUIDType.get()),
                Types.NestedField.optional(4, "raw", Types.BinaryType.get())),
            PartitionSpec.unpartitioned(),
            Map.of("format-version", "3"));
    lake.execute(
        "COPY (SELECT 7::INT AS id, 0.5::FLOAT AS kg, '00000000-0000-0000-0000-0000000000ff'::UUID AS tag, 'ab'::BLOB AS raw) TO '"
            + imported
            + "'");
    Path second = Files.copy(imported, imported.resolveSibling("second.parquet"));
    Table table = lake.table();
    table
        .updateProperties()
        .set(
            TableProperties.DEFAULT_NAME_MAPPING,
            NameMappingParser.toJson(MappingUtil.create(table.schema())))
        .commit();
    for (Path file : List.of(imported, second)) {
      table
          .newAppend()
          .appendFile(
              DataFiles.builder(table.spec())
                  .withPath(file.toString())
                  .withRecordCount(1)
                  .withFileSizeInBytes(Files.size(file))
                  .build())
          .commit();
    }
    table
        .updateSchema()
        .updateColumn("id", Types.LongType.get())
        .renameColumn("kg", "weight")
        .addColumn("shop", Types.StringType.get(), Literal.of("north"))
        .commit();

    lake.loader().build().table().compact(1);

    assertEquals(
        "7 0.5 00000000-0000-0000-0000-0000000000ff ab north ".repeat(2).strip(),
        lake.query("SELECT concat_ws(' ', id, weight, tag, raw, shop) FROM t"));
    assertTrue(Files.exists(imported));
  }

  @Test
  void expiryDropsTheSchemasThatNoSnapshotUses() {
    for (int column = 0; column < 4; column++) {
      append(lake.loader(), "{'c" + column + "':1}");
    }
    lake.loader().build().table().compact(1);
    assertEquals(
        List.of(1, 1), List.of(lake.table().schemas().size(), lake.table().history().size()));
  }

  @Test
  void anOldSnapshotIsPrintedWithTheColumnsOfItsTime() {
    long first = append(lake.loader(), "{'id':1,'old':true}{'id':2}");
    lake.table().updateSchema().renameColumn("old", "new").commit();
    IcebergTable table = lake.loader().build().table();
    ByteArrayOutputStream out = new ByteArrayOutputStream();

    assertEquals(1, table.snapshot(first).limit(1).cat(out));
    assertEquals("{\"id\":1,\"old\":true}\n", out.toString(UTF_8));
    assertTrue(
        assertThrows(JoistException.class, () -> table.snapshot(5).cat(out))
            .getMessage()
            .contains("has no snapshot 5"));
  }

  @ParameterizedTest
  @CsvSource({
    "joist.compact, off",
    "joist.ledger, {}",
    "gc.enabled, ''",
    "format-version, 1",
    "write.target-file-size-bytes, 1GB"
  })
  void aTablePropertyThatWouldSpoilTheTableIsRefused(String key, String value) {
    assertTrue(
        assertThrows(JoistException.class, () -> lake.loader().tableProperty(key, value).build())
            .getMessage()
            .contains(key));
  }

  @Test
  void aTablePropertyHoldsForItsOwnLoadAndIsSetEvenWithNothingNew() throws IOException {
    Path data = lake.directory().resolve("elsewhere");
    lake.add("a", "{'id':1}");
    lake.loader()
        .tableProperty("write.data.path", data.toString())
        .build()
        .load(lake.landing())
        .orThrow();
    lake.loader()
        .tableProperty("format-version", "3")
        .tableProperty("comment", "a=b")
        .build()
        .load(lake.landing())
        .orThrow();

    assertTrue(locations().get(0).contains("elsewhere"));
    assertEquals(
        List.of(3, "a=b"),
        List.of(TableUtil.formatVersion(lake.table()), lake.table().properties().get("comment")));
  }

  private static String rows(int first, int count, int version) {
    return IntStream.range(first, first + count)
        .mapToObj(id -> "{'id':" + id + ",'v':" + version + ",'op':'u'}\n")
        .collect(joining());
  }

  private long upsert(Loader.Builder loader, String records) {
    return append(loader.converter(Lake.keyed().build()), records);
  }

  /** Loads some records as one batch, and returns the id of the load's snapshot. */
  private long append(Loader.Builder loader, String records) {
    Result result =
        loader
            .build()
            .load(Samples.json(records.replace('\'', '"')), "batch " + batches++)
            .orThrow();
    assertFalse(result.notes().toString().contains("maintenance"), result.notes()::toString);
    return LoadSummary.of(result).snapshot().orElseThrow();
  }

  private List<FileScanTask> tasks() throws IOException {
    return LiveRows.plan(lake.table().newScan());
  }

  private List<String> locations() {
    return Uncheck.get(this::tasks).stream().map(task -> task.file().location()).toList();
  }

  /**
   * Deletes these ids as Flink would. A data file of a table with the same field ids serves as the
   * delete file.
   */
  private void deleteByEquality(String ids) {
    Result.Output keys =
        lake.loader().table("shop.keys").build().load(Samples.json(ids)).outputs().get(0);
    lake.table()
        .newRowDelta()
        .addDeletes(
            FileMetadata.deleteFileBuilder(PartitionSpec.unpartitioned())
                .ofEqualityDeletes(1)
                .withPath(keys.path())
                .withFileSizeInBytes(keys.bytes())
                .withRecordCount(keys.rows())
                .build())
        .commit();
  }
}
