package dev.joist.spark.internal;

import dev.joist.converter.compare.RowWalk;
import dev.joist.inference.scan.ScannedChunk;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Queue;

/**
 * An iterator that maps each JSON record to a value, such as a Spark row. Records arrive in chunks,
 * each about 1 MiB of parsed input. The iterator maps all records of a chunk at once, and then
 * releases the chunk.
 */
final class RecordMappingIterator<T> implements Iterator<T> {
  /** A function that maps the current row of a walk to a value. */
  interface Maker<T> {
    T make(RowWalk row);
  }

  private final SplitChunks chunks;
  private final Maker<T> maker;
  private final Queue<T> made = new ArrayDeque<>();

  RecordMappingIterator(SplitChunks chunks, Maker<T> maker) {
    this.chunks = chunks;
    this.maker = maker;
  }

  @Override
  public boolean hasNext() {
    while (made.isEmpty() && chunks.hasNext()) {
      ScannedChunk chunk = chunks.next();
      for (RowWalk row = chunks.rowsOf(chunk); row.next(); ) {
        made.add(maker.make(row));
      }
      chunk.release();
    }
    return !made.isEmpty();
  }

  @Override
  public T next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return made.remove();
  }
}
