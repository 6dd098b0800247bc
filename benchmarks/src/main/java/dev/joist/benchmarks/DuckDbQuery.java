package dev.joist.benchmarks;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** Runs one query in DuckDB, and prints the seconds that the query took, without start-up. */
public final class DuckDbQuery {
  private DuckDbQuery() {}

  public static void main(String[] arguments) throws SQLException {
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckDb.createStatement()) {
      statement.execute("SET autoinstall_known_extensions = false");
      long start = System.nanoTime();
      statement.execute(arguments[0]);
      System.out.println((System.nanoTime() - start) / 1e9);
    }
  }
}
