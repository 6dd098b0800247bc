package dev.joist.converter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.joist.converter.reader.BatchReader;
import dev.joist.converter.reader.JsonLinesWriter;
import dev.joist.converter.reader.ParquetReader;
import dev.joist.converter.reader.Projection;
import dev.joist.converter.reader.RowFilter;
import dev.joist.core.work.Workers;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Writes Parquet files with parquet-java and DuckDB, and prints files with Joist's reader. */
final class ForeignFiles {
  /** The name that messages give to a file in memory. */
  static final String NAME = "test.parquet";

  private static final Workers WORKERS = new Workers(1);

  private interface Writing {
    void to(Path file) throws IOException, SQLException;
  }

  private ForeignFiles() {}

  /** Returns a file of parquet-java, whose fields are given in that library's schema language. */
  static byte[] byJava(String fields, int rows, ObjIntConsumer<Group> filler) {
    return byJava(fields, rows, filler, options -> {});
  }

  static byte[] byJava(
      String fields,
      int rows,
      ObjIntConsumer<Group> filler,
      Consumer<ExampleParquetWriter.Builder> options) {
    MessageType schema = MessageTypeParser.parseMessageType("message m {" + fields + "}");
    return bytesOf(
        file -> {
          ExampleParquetWriter.Builder builder =
              ExampleParquetWriter.builder(new LocalOutputFile(file))
                  .withConf(new PlainParquetConfiguration())
                  .withType(schema);
          options.accept(builder);
          try (ParquetWriter<Group> writer = builder.build()) {
            for (int row = 0; row < rows; row++) {
              Group group = new SimpleGroup(schema);
              filler.accept(group, row);
              writer.write(group);
            }
          }
        });
  }

  /** Returns the result of a query as a file of DuckDB, written with these options of COPY. */
  static byte[] byDuckDb(String query, String... options) {
    String all =
        Stream.concat(Stream.of("FORMAT parquet"), Stream.of(options)).collect(joining(", "));
    return bytesOf(file -> DuckDb.execute("COPY (" + query + ") TO '" + file + "' (" + all + ")"));
  }

  static ParquetReader open(byte[] file) throws IOException {
    return ParquetReader.open(
        NAME,
        (start, end) -> new ByteArrayInputStream(file, (int) start, (int) (end - start)),
        file.length,
        /* isRemote= */ false);
  }

  static String cat(byte[] file) throws IOException {
    ParquetReader reader = open(file);
    return print(reader.read(Projection.whole(reader, Map.of()), RowFilter.all()));
  }

  static String print(BatchReader rows) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    print(rows, Long.MAX_VALUE, out);
    return out.toString(UTF_8);
  }

  static long print(BatchReader rows, long limit, OutputStream out) throws IOException {
    JsonLinesWriter lines = new JsonLinesWriter(out, limit, WORKERS);
    lines.add(rows);
    return lines.finish();
  }

  /** Returns JSON Lines from rows that have single quotes for double quotes. */
  static String lines(String... rows) {
    return Stream.of(rows).map(row -> row.replace('\'', '"') + "\n").collect(joining());
  }

  private static byte[] bytesOf(Writing writing) {
    try {
      Path directory = Files.createTempDirectory("joist");
      Path file = directory.resolve(NAME);
      try {
        writing.to(file);
        return Files.readAllBytes(file);
      } finally {
        Files.deleteIfExists(file);
        Files.delete(directory);
      }
    } catch (IOException | SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
