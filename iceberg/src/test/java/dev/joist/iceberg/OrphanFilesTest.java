package dev.joist.iceberg;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.inference.JoistException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests which of the files that a table does not refer to are deleted. */
class OrphanFilesTest {
  private Lake lake;
  private Path location;

  @BeforeEach
  void makeTable(@TempDir Path directory) throws IOException {
    lake = new Lake(directory);
    location = directory.resolve("lake/shop/orders");
    lake.add("a", "{'id':1}");
    lake.load();
  }

  @ParameterizedTest
  @CsvSource({
    "data/left.parquet, false",
    "data/day=1/left.tmp, false",
    "metadata/00009-cut.metadata.json, false",
    "0110/left.parquet, false",
    "data/.left.parquet.crc, true",
    "_temporary/left.parquet, true",
    "data/input.jsonl.gz, true",
    "README.md, true",
    "../orders2/data/left.parquet, true"
  })
  void anOldFileIsDeletedOnlyIfATableWriterMayHaveLeftIt(String name, boolean stays)
      throws IOException {
    Path file = write(name);
    age();
    compact();
    assertEquals(List.of(stays, "1"), List.of(Files.exists(file), lake.ids()));
    assertEquals(1, lake.files("version-hint.text").size());
  }

  @Test
  void aYoungOrphanStays() throws IOException {
    age();
    Path young =
        Files.setLastModifiedTime(
            write("data/young.parquet"), FileTime.from(Instant.now().minus(Duration.ofHours(71))));
    compact();
    assertTrue(Files.exists(young));
  }

  @Test
  void aLoadLooksForOrphansOnceADay() throws IOException {
    Path orphan = Files.setLastModifiedTime(write("data/left.parquet"), FileTime.fromMillis(1));
    Path ofLedger = write("../orders_joist_ledger/data/left.parquet");
    lake.add("b", "{'id':2}");
    lake.load();
    assertTrue(Files.exists(orphan));

    age();
    lake.add("c", "{'id':3}");
    lake.load();
    assertEquals(
        List.of(false, false, "1 2 3"),
        List.of(Files.exists(orphan), Files.exists(ofLedger), lake.ids()));
    assertEquals(3, LoadSummary.of(lake.load()).filesSkipped());
  }

  @ParameterizedTest
  @CsvSource({"gc.enabled", "joist.compact"})
  void aLoadDeletesNoOrphanWhereAPropertyForbidsIt(String property) throws IOException {
    Path orphan = write("data/left.parquet");
    age();
    lake.add("b", "{'id':2}");
    lake.loader().tableProperty(property, "false").build().load(lake.landing()).orThrow();
    assertTrue(Files.exists(orphan));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "/inner"})
  void theFilesOfAnotherCatalogsTableInTheSameDirectoryStay(String below, @TempDir Path elsewhere)
      throws IOException {
    Lake other = new Lake(elsewhere);
    other
        .catalog()
        .buildTable(Lake.NAME, lake.table().schema())
        .withLocation("file://" + location + below)
        .create();
    other.add("a", "{'id':7}");
    other.loader().catalog(other.uri()).build().load(other.landing()).orThrow();
    age();
    compact();
    assertEquals("7", other.ids());
  }

  @Test
  void theFilesOfLoadsThatARestoredCatalogHasForgottenStay() throws IOException {
    Path catalog = lake.files("catalog.db").get(0);
    byte[] backup = Files.readAllBytes(catalog);
    for (String name : List.of("b", "c")) {
      lake.add(name, "{'id':2,'from':'" + name + "'}");
      lake.load();
    }
    byte[] latest = Files.readAllBytes(catalog);
    Files.write(catalog, backup);
    age();
    compact();
    Files.write(catalog, latest);
    assertEquals("1 2 2", lake.ids());
  }

  @Test
  void aLinkedDirectoryIsNotFollowed(@TempDir Path outside) throws IOException {
    Path file =
        Files.setLastModifiedTime(
            Files.createFile(outside.resolve("theirs.parquet")), FileTime.fromMillis(1));
    Files.createSymbolicLink(location.resolve("data/link"), outside);
    compact();
    assertTrue(Files.exists(file));
  }

  @Test
  void nothingIsDeletedIfAManifestCannotBeRead() throws IOException {
    lake.add("b", "{'id':2}");
    lake.load();
    Files.delete(
        Path.of(URI.create(lake.table().snapshots().iterator().next().manifestListLocation())));
    Path orphan = write("data/left.parquet");
    age();
    assertThrows(JoistException.class, this::compact);
    assertTrue(Files.exists(orphan));
  }

  private void compact() {
    lake.loader().build().table().compact();
  }

  private Path write(String name) throws IOException {
    Path file = location.resolve(name).normalize();
    Files.createDirectories(file.getParent());
    return Files.writeString(file, "{");
  }

  private void age() throws IOException {
    try (Stream<Path> all = Files.walk(lake.directory().resolve("lake"))) {
      for (Path file : all.toList()) {
        Files.setLastModifiedTime(file, FileTime.fromMillis(1));
      }
    }
  }
}
