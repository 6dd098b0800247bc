package dev.joist.spark.internal;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.compare.RowWalk;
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
  /**
   * How many low bits of a row's number count within its split. The others hold the split's index.
   */
  private static final int ROW_BITS = 36;

  private final ExecutorContext context;
  private final Check check;
  private final SplitSources sources;
  private final Queue<ScanJob.ScannedSplit> splits;
  private @Nullable Rereading current;
  private int sequence;
  private int file;
  private long rowsBefore;
  private long rows;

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
      file = next.split().file();
      rows = 0;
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
    ScannedChunk chunk = requireNonNull(current).next();
    rowsBefore = rows;
    rows += chunk.rows();
    return chunk;
  }

  /**
   * Returns the rows of the chunk that {@link #next} returned last. Their numbers grow through the
   * whole input.
   */
  RowWalk rowsOf(ScannedChunk chunk) {
    return new RowWalk(chunk, ((long) sequence << ROW_BITS) + rowsBefore, file);
  }

  private void closeSplit() {
    Rereading open = current;
    current = null;
    if (open != null) {
      open.close();
    }
  }
}
