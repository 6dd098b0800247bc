package dev.joist.converter.internal.job;

import dev.joist.converter.Codec;
import dev.joist.converter.internal.column.Column;
import dev.joist.converter.internal.file.ParquetFile;
import dev.joist.converter.internal.file.RowGroup;
import dev.joist.converter.internal.file.StoredChunk;
import dev.joist.converter.internal.page.EncodedChunk;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import dev.joist.inference.spi.scan.Evidence;
import dev.joist.inference.spi.scan.ScannedChunk;
import dev.joist.inference.spi.scan.Workers;
import dev.joist.inference.spi.schema.Site;
import dev.joist.inference.support.Draft;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;

/**
 * Writes one file while the input is being checked, under the schema known so far. So nothing is
 * guessed, and what is written follows from the data alone. What the final schema changes is made
 * good at the end.
 */
final class DirectConversion {
  private final Conversion job;
  private final Codec codec;

  DirectConversion(Conversion job) {
    this.job = job;
    codec = job.settings.codec();
  }

  Result run() throws IOException {
    try (Draft draft = new Draft(job.output, job.settings.overwrite())) {
      ParquetFile file = new ParquetFile(draft.channel(), codec);
      RowGroupWriter writer = job.writerTo(file);
      Result result = job.passes.first((chunk, soFar) -> write(writer, chunk, soFar));
      if (!result.ok()) {
        return result;
      }
      job.checkNotWiped(result);
      Type.Struct schema = result.schema().orElseThrow();
      List<Column> columns = Column.allOf(schema);
      List<Shortfall> shortfalls =
          writer.finish().stream().map(span -> Shortfall.of(span, columns)).toList();
      if (shortfalls.stream().allMatch(shortfall -> shortfall.canBeAppended(columns.get(0)))) {
        file.finish(schema, appendNullColumns(shortfalls, file));
        job.publish(draft);
      } else {
        rewrite(schema, shortfalls, file);
      }
      return result;
    }
  }

  private void write(RowGroupWriter writer, ScannedChunk chunk, Evidence soFar) throws IOException {
    Site root = job.settings.check().judge().typing().resolve(soFar);
    // The columns can become fewer again, when an object turns out to be a map.
    if (root.hasTooManyColumns()) {
      writer.skip(Slice.of(chunk), (Type.Struct) root.type());
    } else {
      writer.add(Slice.of(chunk), (Type.Struct) root.type());
    }
  }

  private List<RowGroup> appendNullColumns(List<Shortfall> shortfalls, ParquetFile file)
      throws IOException {
    List<Map<Column, Future<EncodedChunk>>> encoding =
        shortfalls.stream()
            .map(shortfall -> shortfall.encodeNulls(job.encoders, file, codec))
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
    try (Draft draft = new Draft(job.output, job.settings.overwrite());
        Passes.Again input = job.passes.again()) {
      ParquetFile file = new ParquetFile(draft.channel(), codec);
      file.finish(
          schema,
          new SecondPass(schema, job.encoders, codec, first)
              .run(shortfalls, input, job.workers, file));
      job.publish(draft);
    }
  }
}
