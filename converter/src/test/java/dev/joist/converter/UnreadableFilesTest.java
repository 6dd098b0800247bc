package dev.joist.converter;

import static dev.joist.converter.ForeignFiles.byDuckDb;
import static dev.joist.converter.ForeignFiles.byJava;
import static dev.joist.converter.ForeignFiles.cat;
import static dev.joist.converter.ForeignFiles.open;
import static dev.joist.converter.HandMadeFile.hex;
import static dev.joist.converter.HandMadeFile.leaf;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.converter.reader.ParquetReader;
import dev.joist.inference.JoistException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Random;
import org.apache.parquet.crypto.FileEncryptionProperties;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests that a file that is damaged, or cannot be read, is refused with its name and the cause. */
class UnreadableFilesTest {
  private static final SchemaElement NUMBER = leaf("v", Type.INT32, FieldRepetitionType.REQUIRED);
  private static final byte[] SOUND =
      byJava("required binary v (STRING);", 1, (row, i) -> row.add("v", "needle"));

  @Test
  void aFileThatIsCutAnywhereIsRefused() {
    for (int length = 4; length < SOUND.length; length++) {
      assertRefused(
          "it has no footer, so it was cut short or is still being written",
          Arrays.copyOf(SOUND, length));
    }
  }

  @Test
  void aFileThatIsNoParquetIsRefused() {
    assertRefused("it is empty", new byte[0]);
    assertRefused("it is not a Parquet file", "{}".getBytes(UTF_8));
    assertRefused("it is not a Parquet file", "{\"a\": \"longer than a trailer\"}".getBytes(UTF_8));
  }

  @Test
  void aFlippedBitInAPageFailsItsChecksum() {
    byte[] file = SOUND.clone();
    file[new String(file, ISO_8859_1).indexOf("needle")] ^= 1;

    assertRefused("it is damaged: a page does not match its checksum", file);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anEncryptedFileIsRefused(boolean hasPlainFooter) {
    FileEncryptionProperties.Builder encryption =
        FileEncryptionProperties.builder(hex("01".repeat(16)));
    byte[] file =
        byJava(
            "required int32 v;",
            1,
            (row, i) -> row.add("v", i),
            options ->
                options.withEncryption(
                    (hasPlainFooter ? encryption.withPlaintextFooter() : encryption).build()));

    assertRefused("it is encrypted, which Joist does not read", file);
  }

  @Test
  void aFileWithoutChecksumsAndWithAnyByteChangedIsPrintedOrRefused() throws IOException {
    Random random = new Random(1);
    for (int seed = 0; seed < ParquetFuzz.SEEDS.size(); seed++) {
      byte[] sound = ParquetFuzz.SEEDS.get(seed);
      assertEquals(12, cat(sound).lines().count());
      for (int at = 0; at < sound.length; at++) {
        ParquetFuzz.fuzzerTestOneInput(
            new byte[] {(byte) seed, (byte) (at >> 8), (byte) at, (byte) random.nextInt()});
      }
    }
  }

  @Test
  void aFeatureThatJoistLacksIsNamed() {
    assertRefused(
        "it is compressed with LZO, which Joist does not read",
        oneNumber().compressedWith(CompressionCodec.LZO).finish(1));
    assertRefused(
        "its column v is a variant, which Joist does not read", byDuckDb("SELECT 1::VARIANT AS v"));
    assertRefused("it has two fields called v", new HandMadeFile(NUMBER, NUMBER).finish(0));
  }

  @Test
  void aValueThatCannotBePrintedIsRefused() {
    assertRefused(
        "its column v has text that is not UTF-8",
        HandMadeFile.ofValue(ConvertedType.UTF8, hex("61C3")));
    assertRefused(
        "its column v has text that is not UTF-8",
        HandMadeFile.ofValue(ConvertedType.JSON, hex("22EDA08022")));
    assertRefused(
        "it is damaged: a decimal has thousands of digits",
        HandMadeFile.ofValue(ConvertedType.DECIMAL, hex("11".repeat(2_000))));
  }

  @Test
  void aFooterThatContradictsItsColumnsIsRefused() {
    assertRefused(
        "it is damaged: a column has fewer rows than its row group", oneNumber().finish(2));
    assertRefused(
        "it is damaged: a column has more rows than its row group",
        oneNumber().page(1, Encoding.PLAIN, new byte[4]).finish(1));
    assertRefused(
        "it is damaged: its row groups do not add up to its count of rows",
        oneNumber().finish(1, footer -> footer.setNum_rows(2)));
  }

  @Test
  void anElementThatContinuesAnEmptyListIsRefused() {
    byte[] file =
        new HandMadeFile(leaf("v", Type.INT32, FieldRepetitionType.REPEATED))
            .page(2, Encoding.PLAIN, hex("02000000 0302 02000000 0302 01000000"))
            .finish(1);

    assertRefused("it is damaged: the levels of its columns contradict each other", file);
  }

  @Test
  void aColumnWithANegativeSizeIsRefusedWithTheFooter() {
    byte[] file =
        oneNumber()
            .finish(
                1,
                footer ->
                    footer
                        .getRow_groups()
                        .get(0)
                        .getColumns()
                        .get(0)
                        .getMeta_data()
                        .setTotal_compressed_size(-1));

    assertEquals("it is damaged: a column lies outside the file", causeOf(() -> open(file)));
  }

  /** Each footer starts an unknown field, which is a struct, a list or a map of its own kind. */
  @ParameterizedTest
  @CsvSource({"FC, FC", "F9, 19", "FB, 01BB"})
  void aFooterThatIsNestedWithoutEndIsRefused(String field, String level) {
    assertRefused(
        "it is damaged: its footer cannot be parsed",
        HandMadeFile.framed(new byte[0], hex(field + level.repeat(200_000))));
  }

  @Test
  void aSchemaThatIsNestedTooDeeplyIsRefused() {
    byte[] file =
        oneNumber()
            .finish(
                1,
                footer ->
                    footer
                        .getSchema()
                        .addAll(
                            1,
                            Collections.nCopies(
                                20_000, new SchemaElement("g").setNum_children(1))));

    assertRefused("its fields are nested more than 127 deep", file);
  }

  @Test
  void aPageThatClaimsGigabytesIsRefusedBeforeMemoryIsTaken() {
    byte[] file =
        new HandMadeFile(NUMBER)
            .compressedWith(CompressionCodec.ZSTD)
            .page(
                1,
                Encoding.PLAIN,
                new byte[4],
                header -> header.setUncompressed_page_size(Integer.MAX_VALUE))
            .finish(1);

    assertTrue(causeOf(() -> cat(file)).startsWith("it needs 2,047 MB of memory at once"));
  }

  @Test
  void aFullHeapIsReportedWithTheFilesName() {
    ParquetReader.Opener full =
        (start, end) -> {
          throw new OutOfMemoryError();
        };

    assertTrue(
        causeOf(() -> ParquetReader.open(ForeignFiles.NAME, full, 100, /* isRemote= */ false))
            .endsWith("is full; the file is damaged, or needs a larger heap"));
  }

  private static HandMadeFile oneNumber() {
    return new HandMadeFile(NUMBER).page(1, Encoding.PLAIN, new byte[4]);
  }

  private static void assertRefused(String cause, byte[] file) {
    assertEquals(cause, causeOf(() -> cat(file)));
  }

  private static String causeOf(Executable reading) {
    String start = "cannot read " + ForeignFiles.NAME + ": ";
    String message = assertThrows(JoistException.class, reading).getMessage();
    assertTrue(message.startsWith(start), message);
    return message.substring(start.length());
  }
}
