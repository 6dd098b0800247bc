package dev.joist.iceberg;

import static dev.joist.inference.testing.Samples.findings;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.converter.Codec;
import dev.joist.converter.Converter;
import dev.joist.core.storage.LocalStorage;
import dev.joist.iceberg.internal.catalog.StorageIO;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Result;
import dev.joist.inference.testing.Samples;
import dev.joist.validator.Validator;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The files and metadata are what Iceberg's spec and its other writers would have. */
class IcebergSpecTest {
  private Lake lake;

  @BeforeEach
  void start(@TempDir Path directory) {
    lake = new Lake(directory);
  }

  @ParameterizedTest
  @CsvSource({
    "1, INT32",
    "9, INT32",
    "10, INT64",
    "18, INT64",
    "19, FIXED_LEN_BYTE_ARRAY 9",
    "22, FIXED_LEN_BYTE_ARRAY 10",
    "35, FIXED_LEN_BYTE_ARRAY 15",
    "38, FIXED_LEN_BYTE_ARRAY 16"
  })
  void aDecimalTakesTheNarrowestTypeAndHasTrueBounds(int precision, String physical)
      throws IOException {
    BigDecimal largest = new BigDecimal("9".repeat(precision)).movePointLeft(1);
    Converter.Builder converter =
        Lake.under(Validator.builder().type(FieldPath.parse("id"), "decimal(" + precision + ",1)"))
            .primaryKey(FieldPath.parse("id"));
    lake.add("a", "{'id':" + largest + "}", "{'id':-" + largest + "}", "{'id':-0.1}");
    Path file = Path.of(lake.load(converter).outputs().get(0).path().substring("file://".length()));
    DataFile described = firstFile();
    lake.add("b", "{'id':-" + largest + "}");
    lake.load(converter);

    assertEquals(
        physical,
        lake.query(
            "SELECT concat_ws(' ', type, type_length) FROM parquet_schema('"
                + file
                + "') WHERE name = 'id'"));
    assertEquals(
        List.of(largest.negate(), new BigDecimal("-0.1"), largest),
        Stream.of(lake.ids().split(" ")).map(BigDecimal::new).toList());
    assertEquals(List.of(largest.negate(), largest), bounds(described));
  }

  @ParameterizedTest
  @CsvSource({"0.0, 1.5", "-0.0, 0.0", "-1.5, -0.0"})
  void aBoundOfZeroHasTheSignThatTheDataHas(double least, double greatest) throws IOException {
    lake.add("a", "{'id':" + least + "}", "{'id':" + greatest + "}");
    lake.load();
    assertEquals(List.of(least, greatest), bounds(firstFile()));
  }

  @Test
  void theCodecPropertyIsThatOfTheFilesAndLaterLoadsFollowIt() throws IOException {
    assertEquals("SNAPPY", codecOfNextFile(Converter.builder()));
    assertEquals("snappy", lake.table().properties().get(TableProperties.PARQUET_COMPRESSION));
    lake.table().updateProperties().set(TableProperties.PARQUET_COMPRESSION, "gzip").commit();
    assertEquals("GZIP", codecOfNextFile(Converter.builder()));
    assertEquals("ZSTD", codecOfNextFile(Converter.builder().compression(Codec.ZSTD)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"id | id", "id o.k | id o.k", "id f | ''"})
  void aKeyIsTheIdentifierFieldsWhereItsTypesAllowThat(String key, String identifiers)
      throws IOException {
    Converter.Builder converter = Converter.builder().deleteWhen("gone");
    Stream.of(key.split(" ")).map(FieldPath::parse).forEach(converter::primaryKey);
    lake.add("a", "{'id':1,'o':{'k':'a'},'f':0.5}", "{'id':2,'o':{'k':'b'},'f':0.5}");
    lake.load(converter);
    assertEquals(
        identifiers,
        lake.table().schema().identifierFieldNames().stream().sorted().collect(joining(" ")));

    if (!identifiers.isEmpty()) {
      lake.add("b", "{'id':1,'o':{'k':'a'},'gone':true}", "{'id':2,'o':{'k':'b','new':1}}");
      assertEquals("", findings(lake.load()));
      assertEquals("{'id':2,'o':{'k':'b','new':1}}", lake.rows());
      lake.add("c", "{'id':null,'o':{'k':'a'}}", "{'o':{'k':'a'}}");
      assertEquals("missing-field id @1,2; ?unused-path gone @1", findings(lake.load()));
    }
  }

  @Test
  void aKeyColumnThatAFileLacksHasTheValueOfItsIdentityPartition() throws IOException {
    lake.add("a", "{'id':1,'s':'old'}");
    lake.load();
    DataFile withoutRegion = firstFile();
    lake.table().newDelete().deleteFile(withoutRegion).commit();
    lake.table().updateSchema().addColumn("region", Types.StringType.get()).commit();
    lake.table().updateSpec().addField("region").commit();
    lake.table().updateProperties().remove("joist.primary-key").commit();
    lake.table()
        .newAppend()
        .appendFile(
            DataFiles.builder(lake.table().spec())
                .withPath(withoutRegion.location())
                .withPartitionPath("region=eu")
                .withRecordCount(1)
                .withFileSizeInBytes(withoutRegion.fileSizeInBytes())
                .build())
        .commit();

    lake.add("b", "{'id':1,'s':'new','region':'eu'}");
    lake.load(
        Converter.builder()
            .primaryKey(FieldPath.parse("region"))
            .primaryKey(FieldPath.parse("id")));
    assertEquals("new", lake.query("SELECT s FROM t"));
  }

  @Test
  void aTableIsStagedOnceSoThatItsFilesAndRejectsLieWhereTheCatalogPutsIt() throws Exception {
    lake.add("a", "{'id':1}", "{broken");
    Path rejects = lake.directory().resolve("bad");
    // Like Nessie, this catalog gives each staging a location of its own, whatever was asked for.
    JdbcCatalog choosy =
        new JdbcCatalog(properties -> new StorageIO(LocalStorage.HERE), null, true) {
          @Override
          public TableBuilder buildTable(TableIdentifier name, Schema schema) {
            return new BaseMetastoreCatalogTableBuilder(name, schema) {
              @Override
              public TableBuilder withLocation(String asked) {
                return super.withLocation(
                    "file://" + lake.directory().resolve("lake/" + UUID.randomUUID()));
              }
            };
          }
        };
    lake.catalog().close();
    choosy.initialize("joist", Map.of("uri", lake.uri(), "warehouse", lake.directory().toString()));
    try (RestServer server = new RestServer(choosy)) {
      Result result =
          server
              .loader()
              .converter(Converter.builder().rejects(rejects).maxRejects(1).build())
              .build()
              .load(lake.landing());
      assertTrue(result.outputs().get(0).path().startsWith(lake.table().location()));
    }
    assertEquals(1, rejects.toFile().list().length);
    assertEquals("1", lake.ids());
  }

  private String codecOfNextFile(Converter.Builder converter) {
    Result result =
        lake.loader().converter(converter.build()).build().load(Samples.json("{\"id\":1}"));
    return lake.query(
        "SELECT compression FROM parquet_metadata('"
            + result.outputs().get(0).path().substring("file://".length())
            + "')");
  }

  private DataFile firstFile() throws IOException {
    try (CloseableIterable<FileScanTask> tasks =
        lake.table().newScan().includeColumnStats().planFiles()) {
      return tasks.iterator().next().file();
    }
  }

  private List<Object> bounds(DataFile file) {
    Types.NestedField id = lake.table().schema().findField("id");
    return Stream.of(file.lowerBounds(), file.upperBounds())
        .map(bounds -> Conversions.<Object>fromByteBuffer(id.type(), bounds.get(id.fieldId())))
        .toList();
  }
}
