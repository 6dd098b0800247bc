package dev.joist.iceberg.ledger;

import dev.joist.core.chunk.CutFinder;
import dev.joist.core.chunk.Splits;
import dev.joist.core.source.Source;
import dev.joist.core.source.Syntax;
import dev.joist.core.tape.Bytes;
import dev.joist.core.tape.Limits;
import dev.joist.core.tape.Lines;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/** Finds what was added to a file of JSON Lines since it was loaded. */
final class Growth {
  private final Source.OfFile file;
  private final Digest digest;
  private long lineBreaks;
  private long lastLineStart;

  private Growth(Source.OfFile file, Digest digest) {
    this.file = file;
    this.digest = digest;
  }

  /**
   * Returns the rest of a file that starts with all that was loaded; a new digest takes in that
   * start.
   */
  static Optional<Source.OfFile> of(Source.OfFile file, Entry loaded, Syntax syntax, Digest digest)
      throws IOException {
    if (file.size() <= loaded.size() || !Splits.isJsonLines(file, syntax)) {
      return Optional.empty();
    }
    Growth growth = new Growth(file, digest);
    growth.readUpTo(loaded.size());
    if (!digest.toString().equals(loaded.digest())) {
      return Optional.empty();
    }
    long start = growth.wasTorn(loaded.size(), syntax) ? growth.lastLineStart : loaded.size();
    return Optional.of(
        new Source.OfFile(file.entry(), file.below(), start, file.end(), 1 + growth.lineBreaks));
  }

  private void readUpTo(long end) throws IOException {
    byte[] block = new byte[Digest.BLOCK_BYTES + Bytes.PADDING];
    try (InputStream in = file.open()) {
      boolean afterReturn = false;
      for (long position = 0; position < end; ) {
        int count = (int) Math.min(Digest.BLOCK_BYTES, end - position);
        IOUtils.readFully(in, block, 0, count);
        digest.add(position, block, 0, count);
        lineBreaks += Lines.count(block, afterReturn && block[0] == '\n' ? 1 : 0, count);
        afterReturn = block[count - 1] == '\r';
        int last = count;
        while (last > 0 && !Lines.isBreak(block[last - 1])) {
          last--;
        }
        lastLineStart = last > 0 ? position + last : lastLineStart;
        position += count;
      }
    }
  }

  /** A line that was half written was set aside then, and is read whole now that it goes on. */
  private boolean wasTorn(long end, Syntax syntax) throws IOException {
    if (end - lastLineStart > Limits.RECORD_BYTES) {
      return false;
    }
    int length = (int) (end - lastLineStart);
    byte[] line = new byte[length + 1 + Bytes.PADDING];
    try (InputStream in = file.entry().path().open(lastLineStart)) {
      IOUtils.readFully(in, line, 0, length + 1);
    }
    if (Lines.isBreak(line[length])) {
      return false;
    }
    line[length] = 0;
    return !CutFinder.isWhole(line, length, syntax);
  }
}
