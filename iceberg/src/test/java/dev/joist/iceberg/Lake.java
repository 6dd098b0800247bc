package dev.joist.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.joist.converter.Converter;
import dev.joist.core.storage.LocalStorage;
import dev.joist.core.storage.Storage;
import dev.joist.iceberg.internal.catalog.StorageIO;
import dev.joist.iceberg.testing.Faults;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.shaded.org.apache.commons.io.function.Uncheck;
import dev.joist.validator.Validator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.util.ContentFileUtil;

/**
 * A test fixture with an input directory and a warehouse, whose table is read back with DuckDB. In
 * the JSON that tests pass in, single quotes stand for double quotes.
 */
record Lake(Path directory, Storage storage, String uri) {
  static final TableIdentifier NAME = TableIdentifier.of("shop", "orders");
  static final TableIdentifier LEDGER = TableIdentifier.of("shop", "orders_joist_ledger");

  private static final Connection DUCK_DB =
      assertDoesNotThrow(() -> DriverManager.getConnection("jdbc:duckdb:"));

  Lake(Path directory) {
    this(
        directory,
        LocalStorage.HERE,
        "jdbc:sqlite:" + directory.resolve("lake/catalog.db").toUri());
  }

  static Converter.Builder keyed() {
    return Converter.builder()
        .primaryKey(FieldPath.parse("id"))
        .orderBy(FieldPath.parse("v"))
        .deleteWhen("op = 'd'");
  }

  static Converter.Builder under(Validator.Builder validator) {
    return Converter.builder().validator(validator.build());
  }

  Path add(String name, String... lines) throws IOException {
    return write(name + ".jsonl", String.join("\n", lines) + "\n");
  }

  Path write(String name, String text) throws IOException {
    return Files.writeString(
        Files.createDirectories(directory.resolve("in")).resolve(name), text.replace('\'', '"'));
  }

  Input landing() {
    return Input.of(directory.resolve("in"));
  }

  Loader.Builder loader() {
    return Loader.builder().warehouse(directory.resolve("lake")).table(NAME.toString());
  }

  /** Returns a loader whose storage and catalog calls pass through a fault injector. */
  Loader loader(Faults faults, Converter.Builder converter) {
    catalog().close();
    return faults.watch(loader().converter(converter.build()), uri);
  }

  Result load() {
    return load(Converter.builder());
  }

  Result load(Converter.Builder converter) {
    return loader().converter(converter.build()).build().load(landing());
  }

  String refusal(Converter.Builder converter) {
    return assertThrows(JoistException.class, () -> load(converter)).getMessage();
  }

  JdbcCatalog catalog() {
    Uncheck.run(() -> Files.createDirectories(directory.resolve("lake")));
    JdbcCatalog catalog = new JdbcCatalog(properties -> new StorageIO(storage), null, true);
    catalog.initialize(
        "joist", Map.of("uri", uri, "warehouse", "file://" + directory.resolve("lake")));
    return catalog;
  }

  Table table() {
    return catalog().loadTable(NAME);
  }

  /**
   * Returns the warehouse's files whose names have the given ending, except those of ledger tables.
   */
  List<Path> files(String suffix) throws IOException {
    return filesWhere(file -> file.endsWith(suffix) && !file.contains("_joist_ledger"));
  }

  List<Path> ledgerFiles(String suffix) throws IOException {
    return filesWhere(file -> file.endsWith(suffix) && file.contains("_joist_ledger"));
  }

  /** Returns the table's rows as Joist's own reader prints them, on one line. */
  String cat() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    loader().build().table().cat(out);
    return out.toString(UTF_8).strip().replace('\n', ' ').replace('"', '\'');
  }

  /**
   * Returns a table's columns without their ids, as in {@code id: long, tags: list<string>}. A
   * column that is not optional starts with "required".
   */
  String schema(String table) {
    try (JdbcCatalog catalog = catalog()) {
      String struct =
          catalog.loadTable(TableIdentifier.parse(table)).schema().asStruct().toString();
      return struct
          .substring("struct<".length(), struct.length() - 1)
          .replaceAll("\\b\\d+: |optional ", "");
    }
  }

  String schema() {
    return schema(NAME.toString());
  }

  /** Returns how many data files and delete files the current snapshot has, as in "3+1". */
  String liveFiles() {
    Map<String, String> summary = table().currentSnapshot().summary();
    return summary.get("total-data-files") + "+" + summary.get("total-delete-files");
  }

  private List<Path> filesWhere(Predicate<String> test) throws IOException {
    try (Stream<Path> all = Files.walk(directory.resolve("lake"))) {
      return all.filter(file -> test.test(file.toString())).sorted().toList();
    }
  }

  void execute(String sql) {
    try (Statement statement = DUCK_DB.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
  }

  String rows() {
    return query("SELECT json_merge_patch('{}', to_json(t)) FROM t ORDER BY id").replace('"', '\'');
  }

  String ids() {
    return query("SELECT id FROM t ORDER BY id");
  }

  String query(String sql) {
    try (JdbcCatalog catalog = catalog()) {
      return query(catalog.loadTable(NAME), sql);
    }
  }

  String query(Table table, String sql) {
    return query(table.newScan(), sql);
  }

  /** Runs an SQL query, in which the table is named {@code t}, and returns its first column. */
  String query(TableScan scan, String sql) {
    try (CloseableIterable<FileScanTask> tasks = scan.planFiles();
        Statement statement = DUCK_DB.createStatement()) {
      StringJoiner files =
          new StringJoiner(" UNION ALL BY NAME ")
              .setEmptyValue("SELECT 1 AS id, 1 AS v WHERE false");
      for (FileScanTask task : tasks) {
        StringJoiner deleted = new StringJoiner(" UNION ALL ").add("SELECT -1");
        for (DeleteFile file : task.deletes()) {
          deleted.add(positions(file, task));
        }
        files.add(
            "SELECT * EXCLUDE file_row_number FROM read_parquet("
                + literal(task.file())
                + ", file_row_number = true, hive_partitioning = false) WHERE file_row_number NOT IN ("
                + deleted
                + ")");
      }
      StringJoiner rows = new StringJoiner(" ");
      try (ResultSet results = statement.executeQuery("WITH t AS (" + files + ") " + sql)) {
        while (results.next()) {
          rows.add(results.getString(1));
        }
      }
      return rows.toString();
    } catch (IOException | SQLException e) {
      throw new AssertionError(e);
    }
  }

  private String positions(DeleteFile file, FileScanTask task) throws IOException {
    if (!ContentFileUtil.isDV(file)) {
      return "SELECT pos FROM "
          + literal(file)
          + " WHERE file_path = '"
          + task.file().location()
          + "'";
    }
    StringJoiner positions = new StringJoiner(",", "SELECT unnest([", "])");
    try (InputStream in = storage.locate(file.location()).open(file.contentOffset())) {
      PositionDeleteIndex.deserialize(in.readNBytes(file.contentSizeInBytes().intValue()), file)
          .forEach(position -> positions.add(Long.toString(position)));
    }
    return positions.toString();
  }

  private String literal(ContentFile<?> file) throws IOException {
    return "'" + storage.locate(file.location()) + "'";
  }
}
