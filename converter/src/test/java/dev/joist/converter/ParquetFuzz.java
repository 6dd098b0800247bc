package dev.joist.converter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.converter.internal.files.FooterSummary;
import dev.joist.converter.reader.ParquetReader;
import dev.joist.converter.reader.Projection;
import dev.joist.converter.reader.RowFilter;
import dev.joist.inference.JoistException;
import dev.joist.shaded.tools.jackson.core.JsonParser;
import dev.joist.shaded.tools.jackson.core.JsonToken;
import dev.joist.shaded.tools.jackson.core.ObjectReadContext;
import dev.joist.shaded.tools.jackson.core.json.JsonFactory;
import dev.joist.shaded.tools.jackson.core.json.JsonReadFeature;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.Type;

/**
 * Checks that a damaged Parquet file either prints as JSON Lines, or is refused by name. Random
 * bytes are never a Parquet file, so the fuzzer's first byte chooses a sound file, and its other
 * bytes patch that file. The files have no checksums, which would hide the decoders.
 */
public final class ParquetFuzz {
  private static final int MOST_ROWS = 500;
  private static final int PATCH_BYTES = 3;

  /** Accepts NaN and Infinity, which are printed by name. */
  private static final JsonFactory JSON =
      JsonFactory.builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();

  static final List<byte[]> SEEDS = seeds();

  private ParquetFuzz() {}

  public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
    if (bytes.length == 0) {
      return;
    }
    int choice = Byte.toUnsignedInt(bytes[0]) % (SEEDS.size() + 1);
    byte[] rest = Arrays.copyOfRange(bytes, 1, bytes.length);
    check(
        choice == SEEDS.size()
            ? HandMadeFile.ofValue(ConvertedType.JSON, rest)
            : patched(SEEDS.get(choice), rest));
  }

  /** Applies patches of three bytes each: two for an offset, and the byte to put there. */
  private static byte[] patched(byte[] seed, byte[] patches) {
    byte[] file = seed.clone();
    for (ByteBuffer rest = ByteBuffer.wrap(patches); rest.remaining() >= PATCH_BYTES; ) {
      file[rest.getChar() % file.length] = rest.get();
    }
    return file;
  }

  private static void check(byte[] file) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    long rows;
    try {
      ParquetReader reader = ForeignFiles.open(file);
      assertEquals(reader.rows(), FooterSummary.of(reader).rows());
      rows =
          ForeignFiles.print(
              reader.read(Projection.whole(reader, Map.of()), RowFilter.all()), MOST_ROWS, out);
      assertEquals(Math.min(MOST_ROWS, reader.rows()), rows);
    } catch (JoistException refused) {
      assertTrue(refused.getMessage().startsWith("cannot read " + ForeignFiles.NAME + ": "));
      // The reader reports a full heap too, but a file this small must fail a check before that.
      assertFalse(refused.getCause() instanceof OutOfMemoryError);
      return;
    }
    List<String> lines =
        UTF_8.newDecoder().decode(ByteBuffer.wrap(out.toByteArray())).toString().lines().toList();
    assertEquals(rows, lines.size());
    for (String line : lines) {
      try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), line)) {
        assertEquals(JsonToken.START_OBJECT, parser.nextToken());
        assertNull(parser.skipChildren().nextToken());
      }
    }
  }

  private static List<byte[]> seeds() {
    List<byte[]> seeds = new ArrayList<>();
    addInEachEncoding(
        seeds,
        "required boolean b; optional int32 i (TIME(MILLIS,true)); required int64 t (TIMESTAMP(MILLIS,true)); optional double d;",
        (row, i) ->
            row.append("b", i % 3 == 0)
                .append("i", i % 4)
                .append("t", 1L << (4 * i))
                .append("d", i / 4.0));
    addInEachEncoding(
        seeds,
        "optional binary s (STRING); required fixed_len_byte_array(2) f (DECIMAL(4,1)); optional int96 t;",
        (row, i) ->
            row.append("s", "é\n" + i % 3)
                .append("f", "a" + i % 2)
                .append("t", new NanoTime(2_440_588, i)));
    addInEachEncoding(
        seeds,
        "optional group m (MAP) { repeated group key_value { required int32 key; optional group value { repeated binary j (JSON); optional float f; }}}",
        (row, i) -> {
          Group map = row.addGroup("m");
          for (int key = 0; key < i % 3; key++) {
            map.addGroup(0)
                .append("key", key)
                .addGroup("value")
                .append("j", "[1]")
                .append("j", "{}")
                .append("f", 0.5f);
          }
        });
    for (String codec : List.of("snappy", "gzip", "zstd", "brotli", "lz4", "uncompressed")) {
      seeds.add(
          ForeignFiles.byDuckDb(
              "SELECT 'text' || i AS s, [[i], NULL, []] AS l FROM range(12) t(i)",
              "COMPRESSION " + codec,
              "PARQUET_VERSION V2"));
    }
    seeds.add(
        new HandMadeFile(HandMadeFile.leaf("v", Type.INT32, FieldRepetitionType.OPTIONAL))
            .compressedWith(CompressionCodec.LZ4)
            .page(
                12,
                Encoding.PLAIN,
                HandMadeFile.hex("00000006 00000007 60 8000 01000000"),
                header ->
                    header
                        .setUncompressed_page_size(6)
                        .getData_page_header()
                        .setDefinition_level_encoding(Encoding.BIT_PACKED))
            .finish(12));
    return seeds;
  }

  private static void addInEachEncoding(
      List<byte[]> seeds, String fields, ObjIntConsumer<Group> filler) {
    for (WriterVersion version : WriterVersion.values()) {
      for (boolean hasDictionary : List.of(true, false)) {
        seeds.add(
            ForeignFiles.byJava(
                fields,
                12,
                filler,
                options ->
                    options
                        .withWriterVersion(version)
                        .withDictionaryEncoding(hasDictionary)
                        .withByteStreamSplitEncoding(!hasDictionary)
                        .withPageRowCountLimit(8)
                        .withMinRowCountForPageSizeCheck(1)
                        .withPageWriteChecksumEnabled(false)
                        .withStatisticsEnabled(false)
                        .withSizeStatisticsEnabled(false)));
      }
    }
  }
}
