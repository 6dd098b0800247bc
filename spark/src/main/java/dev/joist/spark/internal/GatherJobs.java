package dev.joist.spark.internal;

import dev.joist.converter.compare.EntryWriter;
import dev.joist.converter.compare.Gathered;
import dev.joist.converter.compare.NewestTime;
import dev.joist.converter.compare.ScannedRows;
import dev.joist.converter.compare.Values;
import dev.joist.converter.layout.Layout;
import dev.joist.converter.layout.LayoutFit;
import dev.joist.core.tape.ByteSink;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import dev.joist.inference.scan.ScannedChunk;
import dev.joist.inference.typing.Site;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;

/**
 * Gathers what the rules about a whole data set need, with Spark jobs that read the input of a
 * {@link ScanJob} again. Only then are the lines of its splits known.
 */
final class GatherJobs implements Gathered {
  private final ScanJob scan;
  private final Layout layout;
  private final Type.Struct schema;
  private final boolean knowsWinners;
  private final List<ShuffledValues> opened = new ArrayList<>();

  private GatherJobs(ScanJob scan, Type.Struct schema) {
    this.scan = scan;
    this.schema = schema;
    // A partition field may be what the input fails for, and only the key matters here.
    layout = scan.plan().options.layout().withoutPartitions();
    knowsWinners = layout.hasKey() && LayoutFit.hasUsableKeys(layout, scan.evidence(), schema);
  }

  /**
   * Returns the rows of a scan. Under a primary key, those that are kept are counted only if {@code
   * counts} is true, since that takes a shuffle.
   */
  static ScannedRows rowsOf(ScanJob scan, boolean counts) {
    Site record = scan.plan().check.judge().typing().resolve(scan.evidence());
    GatherJobs jobs = new GatherJobs(scan, (Type.Struct) record.type());
    Optional<Result.Rows> kept =
        !jobs.layout.hasKey()
            ? Optional.of(new Result.Rows(scan.evidence().rows(), 0, 0))
            : counts && jobs.knowsWinners
                ? Optional.of(Failures.worded(jobs::count))
                : Optional.empty();
    return new ScannedRows(scan.evidence(), record, kept, jobs);
  }

  @Override
  public Values values(List<FieldPath> fields) {
    Shuffle.Packer<byte[]> packer = entriesOf(fields);
    return open(
        scan.chunks().flatMap(chunks -> new RecordMappingIterator<>(chunks, packer.get())), fields);
  }

  @Override
  public Values keptValues(List<FieldPath> fields) {
    return knowsWinners
        ? open(
            Shuffle.arrange(scan.chunks(), layout, schema, entriesOf(fields)).rows().values(),
            fields)
        : values(fields);
  }

  @Override
  public Optional<NewestTime> newest(FieldPath field) {
    return Failures.worded(() -> scan.chunks().flatMap(chunks -> newestIn(chunks, field)).collect())
        .stream()
        .map(Serialization::<NewestTime>unpackAs)
        .reduce(NewestTime::or);
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(opened.toArray(new ShuffledValues[0]));
  }

  private Result.Rows count() {
    Shuffle.Arranged<Boolean> arranged =
        Shuffle.arrange(scan.chunks(), layout, schema, () -> row -> true);
    return arranged.count(scan.evidence(), arranged.rows().count());
  }

  private Values open(JavaRDD<byte[]> entries, List<FieldPath> fields) {
    ShuffledValues values = new ShuffledValues(entries, fields.size());
    opened.add(values);
    return values;
  }

  private static Shuffle.Packer<byte[]> entriesOf(List<FieldPath> fields) {
    return () -> {
      EntryWriter writer = new EntryWriter(fields);
      ByteSink entries = new ByteSink();
      return row -> {
        entries.resize(0);
        writer.write(row, entries);
        return entries.toByteArray();
      };
    };
  }

  private static Iterator<byte[]> newestIn(SplitChunks chunks, FieldPath field) {
    Optional<NewestTime> newest = Optional.empty();
    while (chunks.hasNext()) {
      ScannedChunk chunk = chunks.next();
      newest =
          Stream.concat(newest.stream(), NewestTime.in(chunks.rowsOf(chunk), field).stream())
              .reduce(NewestTime::or);
      chunk.release();
    }
    return newest.map(Serialization::pack).stream().iterator();
  }
}
