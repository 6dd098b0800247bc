package dev.joist.converter.parquet;

import dev.joist.converter.column.Batch;
import dev.joist.converter.column.Column;
import dev.joist.converter.column.Node;
import dev.joist.converter.column.Rows;
import dev.joist.converter.internal.page.EncodedChunk;
import dev.joist.core.storage.OutputFile;
import dev.joist.core.storage.ScratchFile;
import dev.joist.core.work.TaskQueue;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A Parquet file that is written while its schema is still being inferred. Each row group is
 * encoded under the schema inferred from all rows up to its end. No types are guessed from a
 * sample, and the same input always gives the same bytes.
 *
 * <p>{@link #finish} brings the earlier row groups up to the final schema. A column that appeared
 * late is appended as nulls. A column whose type changed is encoded again in a second pass over the
 * input.
 */
public final class GrowingFile implements Closeable {
  private final OutputFile target;
  private final Encoders encoders;
  private final ScratchFile draft;
  private final ParquetWriter writer;
  private @Nullable ScratchFile second;

  public GrowingFile(OutputFile target, Encoders encoders) throws IOException {
    this.target = target;
    this.encoders = encoders;
    draft = target.draft();
    writer = new ParquetWriter(draft, encoders);
  }

  /** Adds rows, whose values must fit the types of {@code schema}. */
  public void add(Rows rows, Node schema) throws IOException {
    writer.add(rows, schema);
  }

  /**
   * Adds rows without encoding their values. {@link #finish} encodes those values in a second pass
   * over the input.
   */
  public void skip(Rows rows, Node schema) throws IOException {
    writer.skip(rows, schema);
  }

  /**
   * Returns whether the file has about reached its target size. If so, also writes the rows that
   * are still buffered.
   */
  public boolean endIfFull() throws IOException {
    boolean full = writer.isFull();
    if (full) {
      writer.flush();
    }
    return full;
  }

  /**
   * Brings every row group up to the final schema, and writes the footer.
   *
   * @param again replays each {@link Rows} that was passed to {@link #add} or {@link #skip}, in
   *     order. The replay stops after the last row group that must be encoded again.
   */
  public FileSummary finish(Node schema, Supplier<Rows> again) throws IOException {
    List<Column> columns = schema.columns();
    List<MissingColumns> shortfalls =
        writer.flush().stream().map(group -> MissingColumns.of(group, columns)).toList();
    if (shortfalls.stream().allMatch(shortfall -> shortfall.canBeAppended(columns.get(0)))) {
      FileSummary summary = writer.file.finish(schema, appendNullColumns(shortfalls));
      target.finish(draft);
      return summary;
    }
    second = target.draft();
    ParquetFile file = new ParquetFile(second, encoders.options.codec());
    FileSummary summary = file.finish(schema, rewrite(shortfalls, schema, again, file));
    target.finish(second);
    return summary;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(draft, second);
  }

  private List<RowGroup> appendNullColumns(List<MissingColumns> shortfalls) throws IOException {
    List<RowGroup> groups = new ArrayList<>();
    for (MissingColumns shortfall : shortfalls) {
      Map<Column, StoredChunk> chunks = new HashMap<>(shortfall.group().chunks());
      chunks.putAll(writer.file.add(shortfall.encodeNulls(encoders, draft)));
      groups.add(shortfall.group().with(chunks));
    }
    return groups;
  }

  /**
   * Writes every row group to a new file. A column whose type changed is encoded again from the
   * input, but only in the row groups from before the change. Column chunks that need no change are
   * copied.
   */
  private List<RowGroup> rewrite(
      List<MissingColumns> shortfalls, Node schema, Supplier<Rows> again, ParquetFile out)
      throws IOException {
    List<Column> columns = schema.columns();
    List<RowGroup> groups = new ArrayList<>();
    TaskQueue<RowGroup> storing = new TaskQueue<>(encoders.workers);
    int batchesToSkip = 0;
    for (MissingColumns shortfall : shortfalls) {
      Map<Column, EncodedChunk> fresh = shortfall.encodeNulls(encoders, draft);
      if (shortfall.reread().isEmpty()) {
        batchesToSkip += shortfall.group().batches();
      } else {
        for (; batchesToSkip > 0; batchesToSkip--) {
          again.get().release().run();
        }
        fresh.putAll(reread(shortfall, schema.retain(shortfall.reread()), again));
      }
      storing.drain(groups::add);
      storing.add(() -> store(shortfall.group(), columns, fresh, out));
    }
    storing.drain(groups::add);
    return groups;
  }

  private Map<Column, EncodedChunk> reread(
      MissingColumns shortfall, Node needed, Supplier<Rows> again) throws IOException {
    TaskQueue<Batch> batches = new TaskQueue<>(encoders.workers);
    while (batches.size() < shortfall.group().batches()) {
      Rows rows = again.get();
      batches.add(() -> encoders.shred(rows, needed));
    }
    return encoders.encode(batches, List.copyOf(shortfall.reread())).await();
  }

  private RowGroup store(
      RowGroup old, List<Column> columns, Map<Column, EncodedChunk> fresh, ParquetFile out)
      throws IOException {
    Map<Column, StoredChunk> stored = new HashMap<>();
    for (Column column : old.rows() > 0 ? columns : List.<Column>of()) {
      EncodedChunk chunk = fresh.get(column);
      stored.put(column, chunk != null ? out.add(chunk) : out.copy(draft, old.chunk(column)));
    }
    return old.with(stored);
  }
}
