package dev.joist.core.codec;

import dev.joist.core.storage.BlockInputStream;
import dev.joist.shaded.org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * Decompresses lz4 frames. Commons Compress mistakes an empty block for the end of the data, which
 * would silently drop the rest of the file. So this stream throws if any input remains when the
 * library reports the end.
 */
final class Lz4Stream extends BlockInputStream {
  private final InputStream compressed;
  private final InputStream frames;

  Lz4Stream(InputStream compressed) throws IOException {
    this.compressed = compressed;
    frames = new FramedLZ4CompressorInputStream(compressed, /* decompressConcatenated= */ true);
  }

  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    int count = frames.read(into, at, length);
    if (count < 0 && (frames.read() >= 0 || compressed.read() >= 0)) {
      throw new IOException("a block is empty");
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    frames.close();
  }
}
