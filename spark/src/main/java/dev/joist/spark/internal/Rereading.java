package dev.joist.spark.internal;

import dev.joist.inference.JoistException;
import dev.joist.inference.spi.scan.ChunkIterator;
import dev.joist.inference.spi.scan.Scan;
import dev.joist.inference.spi.scan.ScannedChunk;
import dev.joist.inference.spi.shape.Origin;
import dev.joist.inference.spi.tape.Bytes;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/** The chunks of some stretches, read again in a task. It fails if they are not what they were. */
final class Rereading extends ChunkIterator {
  private final Kit kit;
  private final Queue<Survey.Surveyed> stretches;
  private @Nullable Scan scan;

  private long checksum;
  private int sequence;

  Rereading(Kit kit, List<Survey.Surveyed> stretches) {
    this.kit = kit;
    this.stretches = new ArrayDeque<>(stretches);
    TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> closeScan());
  }

  static long addToChecksum(long checksum, ScannedChunk chunk) {
    return Bytes.mix(checksum + 1) + chunk.checksum();
  }

  /** Returns the place among all stretches of the one that the last chunk is from. */
  int sequence() {
    return sequence;
  }

  @Override
  protected @Nullable ScannedChunk read() {
    ScannedChunk next = null;
    while (next == null && !stretches.isEmpty()) {
      Survey.Surveyed current = stretches.element();
      scan = scan != null ? scan : open(current);
      next = scan.next();
      if (next != null) {
        checksum = addToChecksum(checksum, next);
      }
      if (scan.evidence().faults().hasFailed()
          || (next == null && checksum != current.checksum())) {
        throw new JoistException(
            current.stretch().name()
                + " changed after it was checked; run again when it is complete");
      }
      if (next == null) {
        closeScan();
        stretches.remove();
      }
    }
    return next;
  }

  private Scan open(Survey.Surveyed surveyed) {
    sequence = surveyed.stretch().sequence();
    checksum = 0;
    Origin origin = new Origin(surveyed.stretch().name(), sequence);
    origin.anchor(surveyed.firstLine(), 0);
    return kit.scan(surveyed.stretch(), origin);
  }

  private void closeScan() {
    if (scan != null) {
      scan.close();
      scan = null;
    }
  }
}
