package dev.joist.converter.compare;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.internal.spill.Spares;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.work.ChunkWork;
import dev.joist.inference.FieldPath;
import dev.joist.inference.scan.ScannedChunk;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers what is {@link Wanted} from the chunks of a scan in this process. Workers encode the
 * values, sort them by bucket, and store them.
 */
public final class Gatherer implements Gathered {
  private final Wanted wanted;
  private final Map<List<FieldPath>, ValueBuckets> values = new LinkedHashMap<>();
  private final Map<FieldPath, NewestTime> newest = new HashMap<>();
  private final ChunkWork work;
  private final Spares<Harvest> spares = new Spares<>(Harvest::new);
  private long rows;
  private @Nullable LongPredicate isKept;

  public Gatherer(Wanted wanted, ChunkWork work, Workspace workspace) {
    this.wanted = wanted;
    this.work = work;
    wanted
        .compared()
        .forEach(fields -> values.put(fields, new ValueBuckets(fields.size(), workspace)));
  }

  /** Takes the next chunk. The caller must still release it. */
  public void add(ScannedChunk chunk) {
    if (wanted.isEmpty()) {
      return;
    }
    Spares.Spare<Harvest> spare = spares.take(chunk.rows());
    long firstRow = rows;
    rows += chunk.rows();
    chunk.retain();
    work.add(
        () -> spare.buffer().fill(chunk, firstRow),
        harvest -> {
          store(harvest);
          spares.giveBack(spare);
        });
  }

  /** Frees the buffers that wait for another chunk. */
  public void rest() {
    spares.clear();
  }

  /**
   * Says which rows are kept, by their numbers in the order of the input. Without this call, all
   * are.
   */
  public void keepOnly(LongPredicate rows) {
    isKept = rows;
  }

  @Override
  public ValueBuckets values(List<FieldPath> fields) {
    return requireNonNull(values.get(fields));
  }

  @Override
  public ValueBuckets keptValues(List<FieldPath> fields) {
    return isKept == null ? values(fields) : values(fields).ofRows(isKept);
  }

  @Override
  public Optional<NewestTime> newest(FieldPath field) {
    return Optional.ofNullable(newest.get(field));
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(values.values().toArray(new ValueBuckets[0]));
  }

  private void store(Harvest harvest) throws IOException {
    for (Map.Entry<List<FieldPath>, ByteSink[]> sorted : harvest.entries.entrySet()) {
      ValueBuckets all = values(sorted.getKey());
      for (ByteSink bucket : sorted.getValue()) {
        all.add(bucket);
        bucket.resize(0);
      }
    }
    harvest.times.forEach((field, time) -> newest.merge(field, time, NewestTime::or));
  }

  /** What one chunk gives. It is reused for many chunks. */
  private final class Harvest {
    /** For each list of fields, the entries of each bucket. */
    final Map<List<FieldPath>, ByteSink[]> entries = new HashMap<>();

    final Map<FieldPath, NewestTime> times = new HashMap<>();

    private final ByteSink unsorted = new ByteSink();

    Harvest() {
      values
          .keySet()
          .forEach(
              fields ->
                  entries.put(
                      fields,
                      Stream.generate(ByteSink::new)
                          .limit(ValueBuckets.COUNT)
                          .toArray(ByteSink[]::new)));
    }

    Harvest fill(ScannedChunk chunk, long firstRow) {
      entries.forEach(
          (fields, buckets) ->
              sort(new RowWalk(chunk, firstRow, 0), new EntryWriter(fields), buckets));
      times.clear();
      for (FieldPath field : wanted.timed()) {
        NewestTime.in(new RowWalk(chunk, firstRow, 0), field)
            .ifPresent(time -> times.put(field, time));
      }
      chunk.release();
      return this;
    }

    private void sort(RowWalk rows, EntryWriter writer, ByteSink[] buckets) {
      ValueFilter filter = wanted.filter();
      unsorted.resize(0);
      // Two tight loops are faster than one: the second can wait for many buckets' memory at once.
      while (rows.next()) {
        writer.write(rows, unsorted);
      }
      byte[] bytes = unsorted.array();
      for (int at = 0; at < unsorted.size(); at += ValueEntry.length(bytes, at)) {
        if (filter == null || filter.mayHave(bytes, at)) {
          buckets[ValueEntry.bucket(bytes, at)].writePadded(
              bytes, at, ValueEntry.length(bytes, at));
        }
      }
    }
  }
}
