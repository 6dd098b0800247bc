package dev.joist.inference.spi.source;

import dev.joist.inference.JoistException;
import dev.joist.inference.spi.scan.Reshaper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * An input with its files looked up.
 *
 * @param all what to read, in order
 * @param passedOver how many files of its directories are not read
 */
public record Sources(List<Source> all, int passedOver, Syntax syntax, Reshaper reshaper) {
  /** Returns the same files, with their records reshaped. */
  public Sources reshapedBy(Reshaper reshaper) {
    return new Sources(all, passedOver, syntax, reshaper);
  }

  /** Returns the size of everything as stored, or -1 if a stream is among it. */
  public long size() {
    long total = 0;
    for (Source source : all) {
      if (source.size() < 0) {
        return -1;
      }
      total += source.size();
    }
    return total;
  }

  /** Refuses an output that is one of the inputs, by whatever name or link. */
  public void checkNotAmong(Path output) {
    if (!Files.isRegularFile(output)) {
      return;
    }
    try {
      for (Source source : all) {
        if (source instanceof Source.OfFile file && Files.isSameFile(file.path(), output)) {
          throw new JoistException(output + " is also an input, and an input is never overwritten");
        }
      }
    } catch (IOException e) {
      throw JoistException.cannot("compare " + output + " with the inputs", e);
    }
  }
}
