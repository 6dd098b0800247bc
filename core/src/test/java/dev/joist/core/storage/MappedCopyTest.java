package dev.joist.core.storage;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class MappedCopyTest {
  private static final int SIZE = 1 << 16;

  @TempDir Path directory;

  private final byte[] contents = new byte[SIZE];
  private Path file;

  @BeforeEach
  void writeFile() throws IOException {
    new Random(1).nextBytes(contents);
    file = Files.write(directory.resolve("in"), contents);
  }

  @Test
  void copiesFromAnyPositionToAnyOffset() throws IOException {
    byte[] copy = new byte[5_003];
    try (FileChannel channel = FileChannel.open(file)) {
      assertTrue(MappedCopy.copy(channel, 4_099, copy, 3, 5_000));
    }

    assertArrayEquals(
        Arrays.copyOfRange(contents, 4_099, 9_099), Arrays.copyOfRange(copy, 3, 5_003));
  }

  @Test
  void aRangePastTheEndOfTheFileIsNotCopied() throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      assertFalse(MappedCopy.copy(channel, SIZE - 8, new byte[16], 0, 16));
    }
  }

  /**
   * The JVM handles an unreadable page differently in the interpreter and in each compiler's code,
   * so the copy is warmed up in between.
   */
  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "a mapped file cannot be truncated there")
  void aFileThatIsTruncatedUnderItsMappingFailsThatCopyAndNoOther() throws IOException {
    byte[] copy = new byte[SIZE];
    try (FileChannel channel =
            FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE);
        Mapping whole = Mapping.of(channel, 0, SIZE).orElseThrow()) {
      ByteBuffer mapping = whole.bytes();
      for (int round = 0; round < 14; round++) {
        channel.truncate(round % 2 == 0 ? 0 : SIZE - 16_384);
        assertFalse(MappedCopy.copy(mapping, copy, 0), "round " + round);

        channel.write(ByteBuffer.wrap(contents), 0);
        for (int warmUp = 0; warmUp < 1 << round; warmUp++) {
          assertTrue(MappedCopy.copy(mapping, copy, 0), "round " + round);
        }
        assertArrayEquals(contents, copy);
      }
    }
  }
}
