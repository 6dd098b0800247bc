package dev.joist.inference.spi.source;

import dev.joist.inference.internal.input.CutFinder;
import dev.joist.inference.spi.tape.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds where a large file of JSON Lines can be divided between machines, without reading it all.
 */
public final class Splits {
  private static final int WINDOW_BYTES = 1 << 18;

  /** Opens a file at an offset. */
  public interface Opener {
    InputStream at(long offset) throws IOException;
  }

  private Splits() {}

  /** Returns offsets about {@code spacing} apart, at each of which a record starts its line. */
  public static List<Long> of(Source file, Opener opener, Syntax syntax, long spacing)
      throws IOException {
    List<Long> cuts = new ArrayList<>();
    byte[] window = new byte[WINDOW_BYTES + Bytes.PADDING];
    if (file.size() <= spacing
        || syntax.relaxed()
        || !CutFinder.startsJsonLines(
            file, window, read(opener, 0, WINDOW_BYTES, window), syntax)) {
      return cuts;
    }
    int length = (int) Math.min(WINDOW_BYTES, spacing);
    for (long end = spacing; end < file.size(); end += spacing) {
      int cut = CutFinder.lastRecordLine(window, 0, read(opener, end - length, length, window));
      if (cut > 0) {
        cuts.add(end - length + cut);
      }
    }
    return cuts;
  }

  private static int read(Opener opener, long offset, int length, byte[] window)
      throws IOException {
    try (InputStream in = opener.at(offset)) {
      int count = in.readNBytes(window, 0, length);
      window[count] = 0;
      return count;
    }
  }
}
