package dev.joist.core.chunk;

import java.io.IOException;
import java.util.List;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The unit of work: a padded buffer with a piece of a large file, or several small files. A zero
 * byte follows the data.
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record Chunk(byte[] bytes, List<Piece> pieces, boolean ownsBuffer, @Nullable LateRead read) {
  public Chunk(byte[] bytes, List<Piece> pieces, boolean ownsBuffer) {
    this(bytes, pieces, ownsBuffer, null);
  }

  /** Fills the buffer, if the cutter left that to a worker. */
  public void load() throws IOException {
    if (read != null) {
      read.run();
    }
  }

  public int start() {
    return pieces.get(0).start();
  }

  /** Returns how many bytes of input it covers. */
  public int size() {
    return pieces.get(pieces.size() - 1).end() - start();
  }

  public int checksum() {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes, start(), size());
    return (int) checksum.getValue();
  }

  /** Returns a chunk of some of its text, in the same buffer. */
  Chunk part(List<Piece> pieces) {
    return new Chunk(bytes, pieces, /* ownsBuffer= */ false);
  }
}
