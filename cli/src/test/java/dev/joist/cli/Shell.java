package dev.joist.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.cli.terminal.Screen;
import dev.joist.cli.terminal.Terminal;
import dev.joist.converter.pipeline.LocalEngine;
import java.io.ByteArrayInputStream;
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
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Runs the command inside this process, in a directory of its own. */
record Shell(Path directory) {
  private static final Pattern PART = Pattern.compile("'([^']*)'|\"([^\"]*)\"|\\\\(')|([^\\s'\"])");

  private static final Pattern WORD = Pattern.compile("(?:" + PART + ")+");

  record Run(int status, String out, String err) {}

  Run run(String line) {
    return run(line, "", false, Map.of());
  }

  /** Runs a command line, in which quotes work as they do in a shell. */
  Run run(String line, String input, boolean terminal, Map<String, String> environment) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    InputStream in = new ByteArrayInputStream(input.getBytes(UTF_8));
    Cli cli =
        new Cli(
            new Terminal(
                in,
                Screen.of(out, terminal, environment),
                Screen.of(err, terminal, environment),
                directory),
            LocalEngine.HERE);
    int status =
        cli.run(
            WORD.matcher(line)
                .results()
                .map(word -> PART.matcher(word.group()).replaceAll("$1$2$3$4"))
                .toList());
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  void write(String name, String text) throws IOException {
    Files.createDirectories(directory.resolve(name).getParent());
    Files.writeString(directory.resolve(name), text);
  }

  String read(String name) throws IOException {
    return Files.readString(directory.resolve(name));
  }

  boolean has(String name) {
    return Files.exists(directory.resolve(name));
  }

  void write(String name, byte[] bytes) throws IOException {
    Files.createDirectories(directory.resolve(name).getParent());
    Files.write(directory.resolve(name), bytes);
  }

  /**
   * Returns the records that Joist reads from an input, on one line and with single quotes for
   * double quotes. If the run fails, returns its standard error instead.
   */
  String records(String options) throws IOException {
    write("none.recipe", "where true");
    Run run = run("reshape --recipe none.recipe " + options);
    return run.status == 0 ? run.out.replace("\n", "").replace('"', '\'') : run.err;
  }

  /**
   * Runs a DuckDB query in which the table t is out.parquet, and returns the rows joined by
   * semicolons.
   */
  String query(String sql) throws SQLException {
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckDb.createStatement();
        ResultSet results =
            statement.executeQuery(
                "WITH t AS (FROM '" + directory.resolve("out.parquet") + "') " + sql)) {
      StringJoiner rows = new StringJoiner("; ");
      while (results.next()) {
        StringJoiner row = new StringJoiner(" ");
        for (int i = 1; i <= results.getMetaData().getColumnCount(); i++) {
          row.add(results.getString(i));
        }
        rows.add(row.toString());
      }
      return rows.toString();
    }
  }
}
