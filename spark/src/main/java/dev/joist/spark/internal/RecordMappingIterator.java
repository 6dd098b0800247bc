package dev.joist.spark.internal;

import dev.joist.core.tape.Records;
import dev.joist.core.tape.Tape;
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
  /**
   * A function that maps one record to a value. {@code record} is an index into {@code records},
   * and {@code tape} holds the parsed JSON tokens of the chunk that contains the record.
   */
  interface Maker<T> {
    T make(Tape tape, Records records, int record);
  }

  private final Iterator<ScannedChunk> chunks;
  private final Maker<T> maker;
  private final Queue<T> made = new ArrayDeque<>();

  RecordMappingIterator(Iterator<ScannedChunk> chunks, Maker<T> maker) {
    this.chunks = chunks;
    this.maker = maker;
  }

  @Override
  public boolean hasNext() {
    while (made.isEmpty() && chunks.hasNext()) {
      ScannedChunk chunk = chunks.next();
      for (Records records : chunk.records()) {
        for (int record = 0; record < records.count(); record++) {
          made.add(maker.make(chunk.tape(), records, record));
        }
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
