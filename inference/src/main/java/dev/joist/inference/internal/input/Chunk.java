package dev.joist.inference.internal.input;

import java.util.List;

/**
 * The unit of work: a padded buffer with a piece of a large file, or several small files. A zero
 * byte follows the data.
 */
public final class Chunk {
  private final byte[] bytes;
  private final List<Piece> pieces;

  public Chunk(byte[] bytes, List<Piece> pieces) {
    this.bytes = bytes;
    this.pieces = pieces;
  }

  public byte[] bytes() {
    return bytes;
  }

  public List<Piece> pieces() {
    return pieces;
  }

  /** Returns how many bytes of input it covers. */
  public int size() {
    return pieces.get(pieces.size() - 1).end();
  }
}
