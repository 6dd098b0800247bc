package dev.joist.core.codec;

import dev.joist.core.storage.BlockInputStream;
import dev.joist.shaded.org.apache.commons.io.input.CloseShieldInputStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * Decompresses concatenated gzip members or bzip2 streams. Zeros after the last member are ignored,
 * as the gzip and bzip2 commands do, because magnetic tapes and block devices pad files that way.
 */
final class MemberStream extends BlockInputStream {
  /** Opens a stream that decodes one member, and reads no input beyond that member's end. */
  interface Decoder {
    InputStream open(InputStream compressed) throws IOException;
  }

  private final BufferedInputStream compressed;
  private final Decoder decoder;
  private InputStream member;

  MemberStream(BufferedInputStream compressed, Decoder decoder) throws IOException {
    this.compressed = compressed;
    this.decoder = decoder;
    member = decoder.open(CloseShieldInputStream.wrap(compressed));
  }

  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    int count = member.read(into, at, length);
    while (count < 0 && hasAnotherMember()) {
      member.close();
      member = decoder.open(CloseShieldInputStream.wrap(compressed));
      count = member.read(into, at, length);
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    try (compressed) {
      member.close();
    }
  }

  private boolean hasAnotherMember() throws IOException {
    compressed.mark(1);
    int next = compressed.read();
    if (next > 0) {
      compressed.reset();
      return true;
    }
    while (next == 0) {
      next = compressed.read();
    }
    if (next > 0) {
      throw new IOException("zeros stand between its parts");
    }
    return false;
  }
}
