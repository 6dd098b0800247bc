package dev.joist.core.chunk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.core.source.Source;
import dev.joist.core.source.Sources;
import dev.joist.core.source.Syntax;
import dev.joist.core.storage.LocalStorage;
import dev.joist.core.storage.StorageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CutterTest {
  @TempDir Path directory;

  /**
   * The cutter reads only the last lines of each chunk of a large file, but reads all of a source
   * in memory. Both ways must give the same chunks.
   */
  @ParameterizedTest
  @CsvSource({"1048576, '', false", "4096, '', true", "65536, \uFEFF, true"})
  void aLargeFileGivesTheSameChunksAsItsBytesInMemory(
      int chunkBytes, String mark, boolean irregular) throws IOException {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder(mark);
    List<String> oddities = List.of("\r\n", "\n\n", "\n  ", "\n{broken\n", "\n[1]\n", " ");
    while (text.length() < 18_000_000) {
      boolean odd = irregular && random.nextInt(50) == 0;
      text.append(
          "{\"é\":\""
              + "x".repeat(random.nextInt(odd && random.nextInt(9) == 0 ? 100_000 : 200))
              + "\"}");
      text.append(odd ? oddities.get(random.nextInt(oddities.size())) : "\n");
    }
    byte[] bytes = text.toString().getBytes(UTF_8);
    Path file = Files.write(directory.resolve("in.jsonl"), bytes);
    assertEquals(
        chunks(new Source.OfBytes("in.jsonl", bytes), chunkBytes),
        chunks(source(file), chunkBytes));
  }

  @Test
  void aFileThatChangesBeforeItsLastChunkIsReadFails() throws IOException {
    Path file = Files.writeString(directory.resolve("in.jsonl"), "{\"a\":1}\n".repeat(2_500_000));
    Cutter cutter = new Cutter(Sources.of(source(file), Syntax.STRICT), 1 << 20, true, false);
    cutter.next();
    cutter.next();
    Files.writeString(file, "{}\n", StandardOpenOption.APPEND);
    assertTrue(
        assertThrows(StorageException.class, cutter::close)
            .getMessage()
            .contains("changed while it was being read"));
  }

  @Test
  void loadingAChunkOfATruncatedFileFailsAndNamesTheFile() throws IOException {
    Path file = Files.writeString(directory.resolve("in.jsonl"), "{\"a\":1}\n".repeat(2_500_000));
    Cutter cutter = new Cutter(Sources.of(source(file), Syntax.STRICT), 1 << 20, true, false);
    cutter.next();
    Chunk unread = cutter.next();
    Files.writeString(file, "");

    assertTrue(
        assertThrows(StorageException.class, unread::load)
            .getMessage()
            .startsWith(file + " changed while"));
    assertThrows(StorageException.class, cutter::close);
  }

  private static Source source(Path file) throws IOException {
    return new Source.OfFile(LocalStorage.HERE.path(file).stat().orElseThrow(), "");
  }

  /**
   * Returns a description of each chunk of the source. All chunks are cut, and the file is closed,
   * before any chunk is loaded.
   */
  private static List<String> chunks(Source source, int chunkBytes) throws IOException {
    List<Chunk> chunks = new ArrayList<>();
    try (Cutter cutter = new Cutter(Sources.of(source, Syntax.STRICT), chunkBytes, true, false)) {
      for (Chunk chunk = cutter.next(); chunk != null; chunk = cutter.next()) {
        chunks.add(chunk);
      }
    }

    for (Chunk chunk : chunks) {
      chunk.load();
    }
    return chunks.stream()
        .map(
            chunk ->
                chunk.size()
                    + " "
                    + chunk.checksum()
                    + chunk.pieces().stream()
                        .map(
                            piece ->
                                List.of(
                                    piece.limit(),
                                    piece.column(),
                                    piece.framing().indent,
                                    piece.ending()))
                        .toList())
        .toList();
  }
}
