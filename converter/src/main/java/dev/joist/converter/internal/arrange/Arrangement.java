package dev.joist.converter.internal.arrange;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.column.Batch;
import dev.joist.converter.column.Node;
import dev.joist.converter.column.Rows;
import dev.joist.converter.column.SegmentReader;
import dev.joist.converter.column.Segments;
import dev.joist.converter.internal.spill.Buckets;
import dev.joist.converter.internal.spill.Spares;
import dev.joist.converter.key.ExistingKeys;
import dev.joist.converter.key.FieldReader;
import dev.joist.converter.layout.Layout;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.work.ChunkWork;
import dev.joist.core.work.TaskQueue;
import dev.joist.core.work.Workers;
import dev.joist.inference.Type;
import dev.joist.inference.scan.ScannedChunk;
import dev.joist.inference.typing.Site;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Groups the rows of a conversion by partition, and keeps one row for each primary key: the
 * <em>winner</em>. Rows are held as columns until the whole input is read. Then each partition's
 * winners can be read in input order. Rows that exceed a memory limit spill to scratch files.
 *
 * <p>Rows are stored under the schema known so far. If the final schema changes a type that the
 * stored rows rely on, {@link #fits} returns false, and the caller must add all rows again to a new
 * arrangement.
 */
public final class Arrangement implements Closeable {

  /** About how many bytes of input JSON correspond to one byte of stored rows. */
  private static final int JSON_PER_BYTE = 2;

  /**
   * Limits the number of batches in a Parquet row group. Each batch counts as at least this many
   * bytes towards the row group's size, even if it has very few rows.
   */
  private static final int LEAST_WEIGHT = 1 << 14;

  private final Layout layout;
  private final ChunkWork work;
  private final Segments segments = new Segments();
  private final Buckets slices;
  private final KeyDeduplicator keys;
  private final Map<String, Integer> partitions = new LinkedHashMap<>();
  private final Spares<PartitionedChunk> spares;
  private final Set<List<Type>> keyTypes = new HashSet<>();
  private long rows;
  private boolean stale;
  private @Nullable Winners winners;
  private @Nullable BiFunction<byte[], Batch, SegmentReader> readers;

  /**
   * Creates an arrangement that holds twice {@code memory} bytes of rows in memory, and half as
   * many of their keys.
   */
  public Arrangement(Layout layout, ChunkWork work, IntFunction<Buckets> buckets, int memory) {
    this.layout = layout;
    this.work = work;
    slices = buckets.apply(2 * memory);
    keys = new KeyDeduplicator(buckets.apply(memory / 2), layout.order());
    spares = new Spares<>(() -> new PartitionedChunk(layout, segments));
    if (!layout.isPartitioned()) {
      partitions.put("", 0);
    }
  }

  /**
   * Adds the rows of the next chunk of input, and releases the chunk once they are copied.
   *
   * @param record the types inferred from the input up to the end of this chunk
   * @param columns the column tree of the fields that go into the files; null if only the winners
   *     are wanted, and no rows will be read
   */
  public void add(ScannedChunk chunk, Site record, @Nullable Node columns) {
    Type.Struct schema = (Type.Struct) record.type();
    int count = chunk.rows();
    if (count > 0) {
      keyTypes.add(keyTypesOf(schema));
      stale |=
          keyTypes.size() > 1
              || (columns != null
                  && (record.hasTooManyColumns() || !layout.partitioning().canName(record)));
    }
    if (stale || count == 0) {
      chunk.release();
      return;
    }
    Spares.Spare<PartitionedChunk> spare = spares.take(count);
    long firstRow = rows;
    rows += count;
    work.add(
        () -> spare.buffer().fill(chunk, firstRow, schema, columns),
        sorted -> {
          store(sorted);
          spares.giveBack(spare);
        });
  }

  /** Frees the buffers that wait for another chunk. */
  public void rest() {
    spares.clear();
  }

  /**
   * Ends the input, once all its work is stored. Returns false if a field's inferred type changed
   * after rows were stored. The stored rows are then unusable.
   *
   * @param columns null if no rows will be read
   */
  public boolean fits(Type.Struct schema, @Nullable Node columns) {
    rest();
    keyTypes.add(keyTypesOf(schema));
    readers = columns == null ? null : segments.readers(columns).orElse(null);
    return !stale && keyTypes.size() == 1 && (columns == null || readers != null);
  }

  /** Picks the rows to keep for each key. Call this after {@link #fits}. */
  public Winners findWinners(Workers workers, ExistingKeys existingKeys) throws IOException {
    try (keys) {
      winners = keys.find(workers, existingKeys);
      return winners;
    }
  }

  /** Returns how many bytes of rows are stored. */
  public long size() {
    return directories().stream().mapToLong(this::size).sum();
  }

  /**
   * Returns the directory of each partition. Without partitions, the only directory is the empty
   * string.
   */
  public Set<String> directories() {
    return partitions.keySet();
  }

  /**
   * Returns how many bytes are stored for a partition, including rows that will be dropped because
   * another row has the same primary key.
   */
  public long size(String directory) {
    return slices.size(requireNonNull(partitions.get(directory)));
  }

  /**
   * Passes a partition's rows to {@code taker}, except for those dropped as duplicates of a primary
   * key. Several threads may call this.
   */
  public void read(String directory, TaskQueue.Taker<Rows> taker) throws IOException {
    slices.read(
        requireNonNull(partitions.get(directory)),
        block -> {
          long kept = 0;
          long weight = 0;
          for (PartitionSlice slice : PartitionSlice.allIn(block)) {
            long won =
                winners == null
                    ? slice.rows()
                    : IntStream.range(0, slice.rows()).filter(wins(slice)).count();
            kept += won;
            weight += JSON_PER_BYTE * won * slice.length() / slice.rows();
          }
          if (kept > 0) {
            taker.take(
                new Rows(
                    kept,
                    Math.max(weight, LEAST_WEIGHT),
                    batch -> unpack(block, batch),
                    () -> slices.recycle(block)));
          }
        });
  }

  /**
   * Frees the scratch files that are no longer needed once this partition has been read. All
   * partitions before it in {@link #directories} must have been read too.
   */
  public void release(String directory) throws IOException {
    slices.release(requireNonNull(partitions.get(directory)));
  }

  @Override
  public void close() throws IOException {
    try (keys) {
      slices.close();
    }
  }

  private void store(PartitionedChunk sorted) throws IOException {
    keys.add(sorted.keys);
    Iterator<String> directories = sorted.directories.iterator();
    for (PartitionSlice slice : PartitionSlice.allIn(sorted.slices)) {
      int partition = partitions.computeIfAbsent(directories.next(), absent -> partitions.size());
      slices.append(partition, sorted.slices.array(), slice.start(), slice.length());
    }
  }

  private void unpack(ByteSink block, Batch batch) {
    SegmentReader reader = requireNonNull(readers).apply(block.array(), batch);
    for (PartitionSlice slice : PartitionSlice.allIn(block)) {
      reader.read(slice.segmentStart(), wins(slice));
    }
  }

  private IntPredicate wins(PartitionSlice slice) {
    return row -> winners == null || winners.contains(slice.rowNumber(row));
  }

  private List<Type> keyTypesOf(Type.Struct schema) {
    return Stream.concat(
            layout.keyAndOrder().stream(), layout.partitioning().typedFields().stream())
        .map(field -> FieldReader.typeAt(schema, field))
        .toList();
  }
}
