package dev.joist.core.chunk;

import java.util.List;

/**
 * The unit of work: a padded buffer with a piece of a large file, or several small files. A zero
 * byte follows the data.
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record Chunk(byte[] bytes, List<Piece> pieces, boolean ownsBuffer) {
  public int start() {
    return pieces.get(0).start();
  }

  /** Returns how many bytes of input it covers. */
  public int size() {
    return pieces.get(pieces.size() - 1).end() - start();
  }

  /** Returns a chunk of some of its text, in the same buffer. */
  Chunk part(List<Piece> pieces) {
    return new Chunk(bytes, pieces, /* ownsBuffer= */ false);
  }
}
