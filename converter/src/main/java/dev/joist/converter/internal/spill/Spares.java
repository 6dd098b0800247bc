package dev.joist.converter.internal.spill;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;

/**
 * Keeps the buffers in which chunks are prepared, for the next chunks. A buffer that an unusually
 * large chunk has grown is dropped, or each of a thousand parts could keep megabytes. Any thread
 * may use it.
 */
public final class Spares<T> {
  /** A buffer is dropped once a chunk has under this fraction of the rows of its largest. */
  private static final int MOST_OVERSIZE = 16;

  private final Supplier<T> maker;
  private final Queue<Spare<T>> spares = new ConcurrentLinkedQueue<>();

  /** A buffer, and the most rows that it has held. */
  public record Spare<T>(T buffer, int mostRows) {}

  public Spares(Supplier<T> maker) {
    this.maker = maker;
  }

  public Spare<T> take(int rows) {
    Spare<T> spare = spares.poll();
    return spare == null || spare.mostRows / MOST_OVERSIZE > rows
        ? new Spare<>(maker.get(), rows)
        : new Spare<>(spare.buffer, Math.max(rows, spare.mostRows));
  }

  public void giveBack(Spare<T> spare) {
    spares.add(spare);
  }

  public void clear() {
    spares.clear();
  }
}
