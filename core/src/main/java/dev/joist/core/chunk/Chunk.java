package dev.joist.core.chunk;

import java.io.IOException;
import java.util.List;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * About 1 MiB of input, which one worker thread parses as one task. A chunk holds either part of a
 * large file or several small files. In the buffer {@code bytes}, the data is followed by a zero
 * byte and by padding. The padding lets a parser read eight bytes at a time without running off the
 * array.
 *
 * @param pieces for each file in the chunk, the range of the buffer that holds its text
 * @param ownsBuffer false if the buffer is shared with other chunks, and so must not be recycled
 * @param read the deferred file read that fills the buffer, or null if the buffer is already filled
 */
@SuppressWarnings("ArrayRecordComponent") // Chunks are never compared with equals.
public record Chunk(
    byte[] bytes, List<Piece> pieces, boolean ownsBuffer, @Nullable DeferredChunkRead read) {
  public Chunk(byte[] bytes, List<Piece> pieces, boolean ownsBuffer) {
    this(bytes, pieces, ownsBuffer, null);
  }

  /**
   * Reads the chunk's bytes from its file, if that read was deferred when the chunk was created.
   * Call this before looking at the bytes.
   */
  public void load() throws IOException {
    if (read != null) {
      read.run();
    }
  }

  public int start() {
    return pieces.get(0).start();
  }

  /** Returns how many bytes of input the chunk covers. */
  public int size() {
    return pieces.get(pieces.size() - 1).end() - start();
  }

  public int checksum() {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes, start(), size());
    return (int) checksum.getValue();
  }

  /** Returns a smaller chunk that has only these pieces, and shares this chunk's buffer. */
  Chunk part(List<Piece> pieces) {
    return new Chunk(bytes, pieces, /* ownsBuffer= */ false);
  }
}
