package dev.joist.core.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SmallGzipFileTest {
  private static final String TEXT =
      IntStream.range(0, 20_000).mapToObj(id -> "{\"id\":" + id + "}\n").collect(joining());

  static Stream<Arguments> files() throws IOException {
    byte[] sound = gzip(TEXT);
    return Stream.of(
        arguments("one member", sound),
        arguments("no text", gzip("")),
        arguments("two equal members", join(sound, sound)),
        arguments("a short last member", join(sound, gzip("{}\n"))),
        arguments("a long last member", join(gzip("{}\n"), sound)),
        arguments("zeros at the end", join(sound, new byte[512])),
        arguments("other bytes at the end", join(sound, "trailing text".getBytes(UTF_8))),
        arguments("cut in the middle", Arrays.copyOf(sound, sound.length / 2)),
        arguments("cut in the trailer", Arrays.copyOf(sound, sound.length - 1)),
        arguments("cut in the header", Arrays.copyOf(sound, 5)),
        arguments("a changed byte", flipped(sound, sound.length / 2)),
        arguments("a wrong checksum", flipped(sound, sound.length - 6)),
        arguments("a wrong length", flipped(sound, sound.length - 4)),
        arguments("a huge length", flipped(sound, sound.length - 1)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("files")
  void aFileGivesTheSameTextAndErrorAsAStream(String description, byte[] file) throws IOException {
    assertEquals(read(file, -1), read(file, file.length));
  }

  @Test
  void aFileThatHasGrownIsReadToItsNewEnd() throws IOException {
    byte[] first = gzip(TEXT);

    assertEquals(TEXT + "{}\n", read(join(first, gzip("{}\n")), first.length));
  }

  @Test
  void theMemoryOfAFileIsKnownBeforeItIsDecompressed() throws IOException {
    byte[] file = gzip(TEXT);
    try (Decompressed in = new Decompressed(new ByteArrayInputStream(file), file.length)) {
      assertEquals(file.length + TEXT.length(), in.prepareDecoder());
      assertEquals(TEXT, new String(in.readAllBytes(), UTF_8));
    }
  }

  /** Returns the text, followed by the message of any damage. */
  private static String read(byte[] file, long size) throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    try (InputStream in = new Decompressed(new ByteArrayInputStream(file), size)) {
      in.transferTo(text);
      return text.toString(ISO_8859_1);
    } catch (DamagedException e) {
      return text.toString(ISO_8859_1) + e.getMessage();
    }
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(file)) {
      out.write(text.getBytes(UTF_8));
    }
    return file.toByteArray();
  }

  private static byte[] join(byte[] first, byte[] second) {
    return ByteBuffer.allocate(first.length + second.length).put(first).put(second).array();
  }

  private static byte[] flipped(byte[] file, int at) {
    byte[] copy = file.clone();
    copy[at] ^= (byte) 0x81;
    return copy;
  }

  @Test
  void theCopyOfANativeLibraryThatDoesNotLoadIsDeleted() throws IOException {
    Path unpacked = Files.createTempFile("jlibdeflate-", ".so");

    SmallGzipFile.removeUnpackedLibrary(
        new UnsatisfiedLinkError(unpacked + ": failed to map segment from shared object"));

    assertFalse(Files.exists(unpacked));
  }
}
