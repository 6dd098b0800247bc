package dev.joist.spark.internal;

import dev.joist.core.tape.Records;
import dev.joist.core.tape.Tape;
import dev.joist.inference.scan.ScannedChunk;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Queue;

/**
 * An iterator that maps each record of some chunks to a value. A chunk is about 1 MiB of parsed
 * input. All its records are mapped at once, and the chunk is then released.
 */
final class RecordMappingIterator<T> implements Iterator<T> {
  /**
   * Maps the record at index {@code record} of {@code records} to a value. The {@link Tape} holds
   * the chunk's parsed tokens.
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
