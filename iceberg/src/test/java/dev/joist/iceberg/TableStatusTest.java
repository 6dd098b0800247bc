package dev.joist.iceberg;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.converter.Converter;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableStatusTest {
  private Lake lake;

  @BeforeEach
  void start(@TempDir Path directory) {
    lake = new Lake(directory);
  }

  @Test
  void theStatusHasTheLiveRowsTheSettingsAndTheLoadsButNoCompaction() throws IOException {
    Converter.Builder converter =
        Lake.keyed().partitionBy("op").rejects(lake.directory().resolve("bad")).maxRejects(1);
    lake.add("a", "{'id':1,'v':1,'op':'u','l':[{'a':1}]}", "{'id':2,'v':1,'op':'u'}");
    lake.add("b", "{'id':3,'v':1,'op':'u'}");
    lake.load(converter).orThrow();
    lake.add("c", "{'id':1,'v':2,'op':'u'}", "{'id':2,'v':2,'op':'d'}", "{");
    lake.load(converter).orThrow();

    TableStatus status = table().status();

    assertEquals(
        List.of(2L, lake.liveFiles()),
        List.of(status.rows(), status.dataFiles() + "+" + status.deleteFiles()));
    assertEquals(
        lake.table().currentSnapshot().summary().get("total-files-size"),
        Long.toString(status.bytes()));
    assertEquals(
        "id int64, v int64, op string, l list, l[] struct, l[].a int64",
        status.columns().stream()
            .map(column -> column.path() + " " + column.type())
            .collect(joining(", ")));
    assertEquals(
        "{primary-key=[id], order-by=[v], partition-by=[op], delete-when=op = 'd', table-property=[joist.compact=true, joist.snapshots-kept=100]}",
        status.settings().toString());
    assertEquals("1 1 1, 2 3 0", loads(status));

    table().compact();
    assertEquals(
        List.of(2L, 0L, "1 1 1, 2 3 0"),
        List.of(table().status().rows(), table().status().deleteFiles(), loads(table().status())));

    table().rollback(status.loads().get(1).snapshot());
    assertEquals(
        List.of(3L, "2 3 0", "c.jsonl"),
        List.of(table().status().rows(), loads(table().status()), waiting().replaceAll(" .*", "")));
  }

  @Test
  void newAndGrownFilesAndArchivesWaitTheOldestFirstWithoutBeingRead() throws IOException {
    lake.add("loaded", "{'id':1}");
    lake.add("grown", "{'id':2}");
    lake.load().orThrow();
    assertEquals("", waiting());

    age(lake.add("grown", "{'id':2}", "{'id':30}"), 1);
    age(lake.write("new.jsonl.gz", "not gzip"), 3);
    age(lake.write("all.zip", "no zip"), 2);
    age(lake.write("unstarted.jsonl", ""), 4);

    assertEquals("unstarted.jsonl 0, new.jsonl.gz 8, all.zip 6, grown.jsonl 10", waiting());
    assertEquals(
        List.of(8L, 6L),
        table().status(everyFile()).overdue(Duration.ofMinutes(90)).stream()
            .map(TableStatus.WaitingFile::bytes)
            .toList());
  }

  @Test
  void aMissingTableHasNoStatusAndIsNotMade() {
    assertTrue(
        assertThrows(JoistException.class, () -> table().status())
            .getMessage()
            .startsWith("there is no table shop.orders"));
    assertFalse(Files.exists(lake.directory().resolve("lake")));
  }

  private IcebergTable table() {
    return lake.loader().build().table();
  }

  private Input everyFile() {
    return Input.builder().path(lake.directory().resolve("in")).include("*").build();
  }

  private String waiting() {
    return table().status(everyFile()).waiting().stream()
        .map(file -> Path.of(file.file()).getFileName() + " " + file.bytes())
        .collect(joining(", "));
  }

  private static String loads(TableStatus status) {
    return status.loads().stream()
        .map(
            load ->
                load.files().orElseThrow()
                    + " "
                    + load.rows()
                    + " "
                    + load.rejected().orElseThrow())
        .collect(joining(", "));
  }

  private static void age(Path file, int hours) throws IOException {
    Files.setLastModifiedTime(file, FileTime.from(Instant.now().minus(Duration.ofHours(hours))));
  }
}
