package dev.joist.spark.internal;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.pipeline.Rereading;
import dev.joist.inference.scan.ScannedChunk;
import dev.joist.inference.shape.Origin;
import dev.joist.validator.check.Check;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Queue;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/**
 * Reads a Spark task's splits (files or byte ranges) a second time, and iterates over their parsed
 * content in chunks of about 1 MiB. To detect changed input, it compares each chunk with the
 * checksum that the {@link ScanJob} took during the first reading.
 */
final class SplitChunks implements Iterator<ScannedChunk> {
  private final ExecutorContext context;
  private final Check check;
  private final SplitSources sources;
  private final Queue<ScanJob.ScannedSplit> splits;
  private @Nullable Rereading current;
  private int sequence;

  SplitChunks(ExecutorContext context, List<ScanJob.ScannedSplit> splits) {
    this.context = context;
    this.splits = new ArrayDeque<>(splits);
    check = context.options().check();
    sources = context.sourcesOf(splits.stream().map(ScanJob.ScannedSplit::split).toList());
    TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> closeSplit());
  }

  /** Returns the index, among all splits of the input, of the split that is being read. */
  int sequence() {
    return sequence;
  }

  @Override
  public boolean hasNext() {
    while ((current == null || !current.hasNext()) && !splits.isEmpty()) {
      closeSplit();
      ScanJob.ScannedSplit next = splits.remove();
      sequence = next.split().sequence();
      Origin origin = new Origin(next.split().name(), sequence);
      origin.anchor(next.firstLine(), 0);
      current =
          new Rereading(context.scan(sources.of(next.split()), check, origin), next.checksums());
    }
    return current != null && current.hasNext();
  }

  @Override
  public ScannedChunk next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return requireNonNull(current).next();
  }

  private void closeSplit() {
    Rereading open = current;
    current = null;
    if (open != null) {
      open.close();
    }
  }
}
