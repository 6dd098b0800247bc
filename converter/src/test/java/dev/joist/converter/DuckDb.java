package dev.joist.converter;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.core.testing.RandomData;
import dev.joist.inference.Type;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Array;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.duckdb.DuckDBStruct;

/** Reads Joist's output with DuckDB, as a check that is independent of Joist's own code. */
final class DuckDb {
  private static final Connection CONNECTION = connect();

  private DuckDb() {}

  /** Returns the rows of a query, in which {@code FILE} stands for a file's name. */
  static List<Map<String, Object>> query(String sql, Path file) throws SQLException {
    try (Statement statement = CONNECTION.createStatement();
        ResultSet results = statement.executeQuery(sql.replace("FILE", "'" + file + "'"))) {
      ResultSetMetaData columns = results.getMetaData();
      List<Map<String, Object>> rows = new ArrayList<>();
      while (results.next()) {
        Map<String, Object> row = new LinkedHashMap<>();
        for (int i = 1; i <= columns.getColumnCount(); i++) {
          row.put(columns.getColumnName(i), results.getObject(i));
        }
        rows.add(row);
      }
      return rows;
    }
  }

  /** Returns the rows of a query as text: values between spaces, rows between semicolons. */
  static String text(String sql, Path file) throws SQLException {
    return query(sql, file).stream()
        .map(row -> row.values().stream().map(String::valueOf).collect(joining(" ")))
        .collect(joining("; "));
  }

  static void execute(String sql) throws SQLException {
    try (Statement statement = CONNECTION.createStatement()) {
      statement.execute(sql);
    }
  }

  /** Checks that a file holds exactly these records of {@link RandomData}. */
  static void assertHolds(List<Map<String, Object>> records, Type.Struct schema, Path file)
      throws SQLException {
    List<Map<String, Object>> rows = query("FROM read_parquet(FILE)", file);
    assertEquals(records.size(), rows.size());
    for (int i = 0; i < rows.size(); i++) {
      assertSame(records.get(i), rows.get(i), schema);
    }
  }

  private static void assertSame(Object sent, Object read, Type type) throws SQLException {
    if (sent == null || read == null) {
      assertEquals(sent, read);
    } else if (type instanceof Type.Struct struct) {
      List<String> names = struct.fields().stream().map(Type.Field::name).toList();
      assertTrue(names.containsAll(((Map<?, ?>) sent).keySet()));
      // The driver garbles odd names in nested types, so those are taken by position.
      Object[] values =
          read instanceof DuckDBStruct nested
              ? nested.getAttributes()
              : names.stream().map(((Map<?, ?>) read)::get).toArray();
      for (int i = 0; i < values.length; i++) {
        assertSame(((Map<?, ?>) sent).get(names.get(i)), values[i], struct.fields().get(i).type());
      }
    } else if (type instanceof Type.MapOf map) {
      assertEquals(((Map<?, ?>) sent).keySet(), ((Map<?, ?>) read).keySet());
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) sent).entrySet()) {
        assertSame(entry.getValue(), ((Map<?, ?>) read).get(entry.getKey()), map.value());
      }
    } else if (type instanceof Type.ListOf list) {
      Object[] elements = (Object[]) ((Array) read).getArray();
      assertEquals(((List<?>) sent).size(), elements.length);
      for (int i = 0; i < elements.length; i++) {
        assertSame(((List<?>) sent).get(i), elements[i], list.element());
      }
    } else if (type == Type.Scalar.JSON) {
      assertEquals(sent, RandomData.parse(read.toString()).get(0));
    } else {
      assertSameScalar(sent, read);
    }
  }

  private static void assertSameScalar(Object sent, Object read) {
    if (sent instanceof RandomData.Literal number && read instanceof Double) {
      assertEquals(number.text().equals("-0") ? 0.0 : Double.parseDouble(number.text()), read);
      assertFalse(
          List.of("9007199254740993", "99999999999999.99", "1e400").contains(number.text()));
    } else if (sent instanceof RandomData.Literal number) {
      assertEquals(0, new BigDecimal(number.text()).compareTo(new BigDecimal(read.toString())));
    } else if (read instanceof OffsetDateTime time) {
      assertEquals(
          OffsetDateTime.parse(sent.toString().replace(' ', 'T')).toInstant(), time.toInstant());
    } else if (read instanceof Timestamp || read instanceof LocalDateTime) {
      assertEquals(
          LocalDateTime.parse(sent.toString().replace(' ', 'T')),
          read instanceof Timestamp old ? old.toLocalDateTime() : read);
    } else {
      assertEquals(sent, read instanceof LocalDate ? read.toString() : read);
    }
  }

  private static Connection connect() {
    try {
      Connection connection = DriverManager.getConnection("jdbc:duckdb:");
      try (Statement statement = connection.createStatement()) {
        statement.execute("SET autoinstall_known_extensions = false");
      }
      return connection;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
