package dev.joist.core.chunk;

import dev.joist.core.source.Source;
import dev.joist.core.source.Syntax;
import dev.joist.core.tape.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds where a large file of JSON Lines can be divided between machines, without reading it all.
 */
public final class Splits {
  private static final int WINDOW_BYTES = 1 << 18;

  private Splits() {}

  /**
   * Returns byte offsets about {@code spacing} apart, each the start of a line that begins a
   * record. The list is empty if the file is small, is not JSON Lines in uncompressed UTF-8, or is
   * read with relaxed syntax.
   */
  public static List<Long> of(Source.OfFile file, Syntax syntax, long spacing) throws IOException {
    List<Long> cuts = new ArrayList<>();
    byte[] window = new byte[WINDOW_BYTES + Bytes.PADDING];
    if (file.size() <= spacing || syntax.relaxed() || !isJsonLines(file, syntax)) {
      return cuts;
    }
    int length = (int) Math.min(WINDOW_BYTES, spacing);
    for (long end = file.start() + spacing; end < file.end(); end += spacing) {
      int cut = CutFinder.lastRecordLine(window, 0, read(file, end - length, length, window));
      if (cut > 0) {
        cuts.add(end - length + cut);
      }
    }
    return cuts;
  }

  /** Returns whether a file is JSON Lines in uncompressed UTF-8. */
  private static boolean isJsonLines(Source.OfFile file, Syntax syntax) throws IOException {
    byte[] head = new byte[WINDOW_BYTES + Bytes.PADDING];
    return CutFinder.startsJsonLines(file, head, read(file, 0, WINDOW_BYTES, head), syntax);
  }

  private static int read(Source.OfFile file, long offset, int length, byte[] window)
      throws IOException {
    try (InputStream in =
        file.entry().path().fetch(offset, Math.min(offset + length, file.entry().size()))) {
      int count = in.readNBytes(window, 0, length);
      window[count] = 0;
      return count;
    }
  }
}
