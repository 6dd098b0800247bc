package dev.joist.core.codec;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.joist.core.storage.BlockInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Arrays;

/**
 * Decompresses zstd frames, and fails if the last frame is truncated.
 *
 * <p>zstd-jni misses truncation in any frame but the first, and reports a normal end of stream. To
 * detect truncation, this stream feeds the decoder one extra frame after the input ends. The extra
 * frame holds a known text, {@link #PROBE}, and decodes to that text only if the input's last frame
 * was complete.
 */
final class ZstdStream extends BlockInputStream {
  /**
   * The base-2 logarithm of the largest window accepted, 2 GiB. That is the window of {@code zstd
   * --long=31}, the largest that the zstd command writes.
   */
  private static final int LARGEST_WINDOW_LOG = 31;

  private static final byte[] PROBE = "the last frame was whole".getBytes(US_ASCII);

  private final PushbackInputStream compressed;
  private final byte[] probeFrame = Zstd.compress(PROBE);
  private final InputStream frames;

  ZstdStream(InputStream in) throws IOException {
    compressed = new PushbackInputStream(in, probeFrame.length);
    frames = new ZstdInputStreamNoFinalizer(compressed).setLongMax(LARGEST_WINDOW_LOG);
  }

  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    int count;
    try {
      count = frames.read(into, at, length);
    } catch (IOException e) {
      if (String.valueOf(e.getMessage()).contains("memory")) {
        throw new DecoderMemoryException(
            "its zstd window needs more memory than can be had, or more than 2 GiB; compress it with a smaller --long",
            e);
      }
      throw e;
    }
    if (count < 0 && !decodesProbe()) {
      throw new EOFException();
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    frames.close();
  }

  private boolean decodesProbe() throws IOException {
    compressed.unread(probeFrame);
    try {
      return Arrays.equals(PROBE, frames.readNBytes(PROBE.length + 1));
    } catch (IOException takenForTheRestOfAFrame) {
      return false;
    }
  }
}
