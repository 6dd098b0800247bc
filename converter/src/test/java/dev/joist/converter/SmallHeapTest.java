package dev.joist.converter;

import static dev.joist.converter.ForeignFiles.byDuckDb;
import static dev.joist.converter.ForeignFiles.byJava;
import static dev.joist.converter.ForeignFiles.lines;
import static dev.joist.converter.HandMadeFile.hex;
import static dev.joist.converter.HandMadeFile.leaf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.inference.JoistException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests files that stand for far more bytes than they have, in a JVM with a heap of 96 MB. */
class SmallHeapTest {
  private static final String LONG_TEXT = "x".repeat(50_000);

  @TempDir Path directory;

  /** Prints, for each file, the checksum of its JSON Lines or why it is refused. */
  public static void main(String[] files) {
    for (String file : files) {
      CheckedOutputStream out =
          new CheckedOutputStream(OutputStream.nullOutputStream(), new CRC32());
      try {
        ParquetFiles.of(Path.of(file)).cat(out);
        System.out.println(out.getChecksum().getValue());
      } catch (JoistException e) {
        System.out.println(e.getMessage());
      }
    }
  }

  @Test
  void longValuesAndListsThatTheFooterDoesNotShowAreRead()
      throws IOException, InterruptedException {
    Binary text = Binary.fromString(LONG_TEXT);
    byte[] prefixes =
        byJava(
            "required binary v (STRING);",
            2_000,
            (row, i) -> row.add("v", text),
            options ->
                options.withWriterVersion(WriterVersion.PARQUET_2_0).withDictionaryEncoding(false));
    // parquet-java keeps a dictionary only if it shortens the first page.
    IntPredicate isLong = i -> i < 3 || i / 2_000 == 100;
    byte[] stretch =
        byJava(
            "required int32 i; optional binary v (STRING);",
            300_000,
            (row, i) -> {
              row.add("i", i);
              if (isLong.test(i)) {
                row.add("v", text);
              }
            });
    byte[] lists =
        byDuckDb(
            "SELECT CASE WHEN i // 1000 = 90 THEN (SELECT list(7::BIGINT) FROM range(5000)) END AS v FROM range(120000) t(i)");
    byte[] name =
        byJava("required boolean " + LONG_TEXT + ";", 2_000, (row, i) -> row.add(0, true));

    assertEquals(
        List.of(
            checksum(2_000, i -> "{'v':'" + LONG_TEXT + "'}"),
            checksum(
                300_000, i -> "{'i':" + i + (isLong.test(i) ? ",'v':'" + LONG_TEXT + "'}" : "}")),
            checksum(120_000, i -> i / 1_000 == 90 ? "{'v':[" + "7,".repeat(4_999) + "7]}" : "{}"),
            checksum(2_000, i -> "{'" + LONG_TEXT + "':true}")),
        catEach(prefixes, stretch, lists, name));
  }

  @Test
  void sizesThatFitSinglyButNotTogetherAreRefusedBeforeTheHeapIsFull()
      throws IOException, InterruptedException {
    SchemaElement[] columns = new SchemaElement[200];
    Arrays.setAll(columns, i -> leaf("c" + i, Type.INT32, FieldRepetitionType.REQUIRED));
    byte[] pages =
        new HandMadeFile(columns).page(1 << 18, Encoding.PLAIN, new byte[1 << 20]).finish(1 << 18);
    // One row has 2^30 entries: a run of one 0 and a run of ones, and then three more runs.
    byte[] entries =
        new HandMadeFile(leaf("v", Type.BOOLEAN, FieldRepetitionType.REPEATED))
            .page(
                1 << 30,
                Encoding.RLE,
                hex("08000000 0200 8080808008 01 06000000 8080808008 01 06000000 8080808008 01"))
            .finish(1);
    byte[] names =
        byJava(
            "repeated group v { required boolean " + LONG_TEXT + "; }",
            1,
            (row, i) -> IntStream.range(0, 5_000).forEach(entry -> row.addGroup(0).add(0, true)));
    byte[] keys =
        byJava(
            "required group key (MAP) { repeated group key_value { ".repeat(40)
                + "required int32 key;"
                + " optional int32 value; }}".repeat(40),
            1,
            (row, i) -> {
              Group entry = row;
              for (int depth = 0; depth < 40; depth++) {
                entry = entry.addGroup(0).addGroup(0);
              }
              entry.add(0, 1);
            });

    List<String> messages = catEach(pages, entries, names, keys);

    assertEquals(4, messages.size(), messages.toString());
    messages.forEach(
        message -> assertTrue(message.contains(".parquet: it needs "), messages.toString()));
  }

  private static String checksum(int rows, IntFunction<String> row) {
    CRC32 checksum = new CRC32();
    IntStream.range(0, rows).forEach(i -> checksum.update(lines(row.apply(i)).getBytes(UTF_8)));
    return Long.toString(checksum.getValue());
  }

  private List<String> catEach(byte[]... files) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx96m",
                "-XX:+UseSerialGC",
                "-XX:ActiveProcessorCount=2",
                "-cp",
                System.getProperty("java.class.path"),
                SmallHeapTest.class.getName()));
    for (int i = 0; i < files.length; i++) {
      command.add(Files.write(directory.resolve(i + ".parquet"), files[i]).toString());
    }
    Process process =
        new ProcessBuilder(command).redirectError(directory.resolve("err").toFile()).start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertEquals(0, process.waitFor(), Files.readString(directory.resolve("err")));
    return out.lines().toList();
  }
}
