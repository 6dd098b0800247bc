package dev.joist.converter.internal.job;

import dev.joist.converter.internal.column.Column;
import dev.joist.converter.internal.file.ParquetFile;
import dev.joist.converter.internal.file.RowGroup;
import dev.joist.converter.internal.file.StoredChunk;
import dev.joist.converter.internal.page.EncodedChunk;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import dev.joist.inference.spi.file.Draft;
import dev.joist.inference.spi.scan.Scan;
import dev.joist.inference.spi.scan.Workers;
import dev.joist.inference.spi.source.Sources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;

/** One run from sources to a published Parquet file. */
public final class Conversion {
  private final Settings settings;
  private final Sources sources;
  private final Path output;
  private final Workers workers;
  private final Encoders encoders;
  private final RejectsFile rejects;

  private Conversion(
      Settings settings, Sources sources, Path output, Workers workers, RejectsFile rejects) {
    this.rejects = rejects;
    this.settings = settings;
    this.sources = sources;
    this.output = output;
    this.workers = workers;
    encoders = new Encoders(workers, settings.codec());
  }

  public static Result run(Settings settings, Sources sources, Path output) {
    sources.checkNotAmong(output);
    try (Spool spool = new Spool(output);
        Draft draft = new Draft(output, settings.overwrite());
        RejectsFile rejects = new RejectsFile(settings, sources, output);
        Workers workers = new Workers(settings.check().threads())) {
      return new Conversion(settings, spool.repeatable(sources), output, workers, rejects)
          .convert(draft);
    } catch (IOException e) {
      throw JoistException.cannot("write " + output, e);
    }
  }

  private Result convert(Draft draft) throws IOException {
    ParquetFile file = new ParquetFile(draft.channel(), settings.codec());
    List<Span> spans;
    Result result;
    try (Scan scan = new Scan(sources, settings.check().scan(), workers)) {
      spans = new FirstPass(settings, workers, encoders, file).run(scan, rejects::add);
      result = settings.check().judge().judge(scan.evidence());
    }
    if (!result.ok()) {
      return result;
    }
    Type.Struct schema = result.schema().orElseThrow();
    List<Column> columns = Column.allOf(schema);
    List<Shortfall> shortfalls = spans.stream().map(span -> Shortfall.of(span, columns)).toList();
    if (shortfalls.stream().allMatch(shortfall -> shortfall.canBeAppended(columns.get(0)))) {
      file.finish(schema, appendNullColumns(shortfalls, file));
      publish(draft);
    } else {
      rewrite(schema, shortfalls, file);
    }
    return result;
  }

  private List<RowGroup> appendNullColumns(List<Shortfall> shortfalls, ParquetFile file)
      throws IOException {
    List<Map<Column, Future<EncodedChunk>>> encoding =
        shortfalls.stream()
            .map(shortfall -> shortfall.encodeNulls(encoders, file, settings.codec()))
            .toList();
    List<RowGroup> groups = new ArrayList<>();
    for (Shortfall shortfall : shortfalls) {
      RowGroup old = shortfall.span().group();
      Map<Column, StoredChunk> chunks = new HashMap<>(old.chunks());
      for (Map.Entry<Column, Future<EncodedChunk>> chunk : encoding.get(groups.size()).entrySet()) {
        chunks.put(chunk.getKey(), file.add(Workers.awaitIo(chunk.getValue())));
      }
      groups.add(new RowGroup(old.rows(), chunks));
    }
    return groups;
  }

  private void rewrite(Type.Struct schema, List<Shortfall> shortfalls, ParquetFile first)
      throws IOException {
    try (Draft draft = new Draft(output, settings.overwrite());
        Scan scan = new Scan(sources, settings.check().scan(), workers)) {
      ParquetFile file = new ParquetFile(draft.channel(), settings.codec());
      file.finish(
          schema,
          new SecondPass(schema, encoders, settings.codec(), first)
              .run(shortfalls, scan, workers, file));
      publish(draft);
    }
  }

  /** The rejects go first, so that whoever sees the output finds them there. */
  private void publish(Draft draft) {
    draft.complete();
    rejects.publish();
    draft.publish();
  }
}
