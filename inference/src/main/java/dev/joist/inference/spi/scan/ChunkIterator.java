package dev.joist.inference.spi.scan;

import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * Chunks as an iterator, for a caller that must know whether there is another before it takes it.
 */
public abstract class ChunkIterator implements Iterator<ScannedChunk> {
  private @Nullable ScannedChunk next;

  /** Returns the next chunk, or null from the last one on. */
  protected abstract @Nullable ScannedChunk read();

  @Override
  public final boolean hasNext() {
    next = next != null ? next : read();
    return next != null;
  }

  @Override
  public final ScannedChunk next() {
    ScannedChunk chunk = next != null ? next : read();
    if (chunk == null) {
      throw new NoSuchElementException();
    }
    next = null;
    return chunk;
  }
}
