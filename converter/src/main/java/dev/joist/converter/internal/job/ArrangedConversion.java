package dev.joist.converter.internal.job;

import dev.joist.converter.internal.arrange.DraftDirectory;
import dev.joist.converter.internal.arrange.LastWins;
import dev.joist.converter.internal.arrange.PartitionSorter;
import dev.joist.converter.internal.arrange.RowSet;
import dev.joist.converter.internal.file.ParquetFile;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import dev.joist.inference.spi.file.Draft;
import dev.joist.inference.spi.scan.Reshaper;
import dev.joist.inference.spi.scan.Scan;
import dev.joist.inference.spi.scan.ScanOptions;
import dev.joist.inference.spi.scan.ScannedChunk;
import dev.joist.inference.spi.scan.Screening;
import dev.joist.inference.spi.source.Source;
import dev.joist.inference.spi.source.Sources;
import dev.joist.inference.spi.source.Syntax;
import dev.joist.inference.spi.text.Words;
import dev.joist.validator.spi.Layout;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.List;

/**
 * Converts with a primary key, partitions, or both. Keys are compared, and directories named, by
 * the values' final types, so the first pass only judges.
 */
final class ArrangedConversion {
  private final Conversion job;
  private final Layout layout;

  ArrangedConversion(Conversion job) {
    this.job = job;
    layout = job.settings.check().layout();
  }

  Result run() throws IOException {
    boolean partitioned = !layout.partitions().isEmpty();
    if (partitioned) {
      DraftDirectory.checkWritable(job.output, job.settings.overwrite());
    } else {
      Draft.checkWritable(job.output, job.settings.overwrite());
    }
    Result result = job.passes.first((chunk, soFar) -> chunk.release());
    if (!result.ok()) {
      return result;
    }
    Type.Struct schema = result.schema().orElseThrow();
    RowSet superseded = layout.primaryKey().isEmpty() ? new RowSet() : findSuperseded(schema);
    if (partitioned) {
      writePartitions(layout.ofFiles(schema), superseded);
    } else {
      writeFile(schema, superseded);
    }
    return layout.primaryKey().isEmpty()
        ? result
        : result.withNote(
            Words.count(superseded.size(), "record")
                + " replaced by a later one with the same key");
  }

  private RowSet findSuperseded(Type.Struct schema) throws IOException {
    try (Passes.Again input = job.passes.again();
        LastWins keys = new LastWins(layout.primaryKey(), schema, job.output)) {
      while (input.hasNext()) {
        ScannedChunk chunk = input.next();
        keys.add(chunk.tape(), chunk.records());
        chunk.release();
      }
      return keys.superseded();
    }
  }

  private void writeFile(Type.Struct schema, RowSet superseded) throws IOException {
    try (Passes.Again input = job.passes.again();
        Draft draft = new Draft(job.output, job.settings.overwrite())) {
      ParquetFile file = new ParquetFile(draft.channel(), job.settings.codec());
      RowGroupWriter writer = job.writerTo(file);
      while (input.hasNext()) {
        ScannedChunk chunk = input.next();
        writer.add(chunk, List.of(superseded.takeOthers(chunk.records())), schema);
      }
      file.finish(schema, writer.finish().stream().map(Span::group).toList());
      job.publish(draft);
    }
  }

  /**
   * The rows are sorted on disk first, so that only one file is open at a time, and none is split.
   */
  private void writePartitions(Type.Struct schema, RowSet superseded) throws IOException {
    try (DraftDirectory draft = new DraftDirectory(job.output, job.settings.overwrite());
        PartitionSorter sorter =
            new PartitionSorter(layout.partitions(), job.workers, job.output)) {
      try (Passes.Again input = job.passes.again()) {
        while (input.hasNext()) {
          ScannedChunk chunk = input.next();
          sorter.add(chunk, superseded.takeOthers(chunk.records()));
        }
      }
      for (Source partition : sorter.partitions()) {
        try (FileChannel channel = draft.createFile(partition.name())) {
          writePartition(partition, schema, new ParquetFile(channel, job.settings.codec()));
          channel.force(true);
        }
      }
      draft.complete();
      job.rejects.publish();
      draft.publish();
    }
  }

  private void writePartition(Source rows, Type.Struct schema, ParquetFile file)
      throws IOException {
    Screening unchecked =
        new Screening(job.settings.check().scan().screening().declared(), List.of(), false);
    int chunkBytes = (int) Math.min(ScanOptions.CHUNK_BYTES, rows.size() + 1);
    // The rows are strict JSON but for NaN and Infinity, which only relaxed syntax takes.
    Sources sources =
        new Sources(
            List.of(rows), 0, new Syntax(List.of(), job.passes.syntax().relaxed()), Reshaper.NONE);
    RowGroupWriter writer = job.writerTo(file);
    try (Scan scan =
        new Scan(
            sources,
            ScanOptions.DEFAULT.withScreening(unchecked).withChunks(chunkBytes, true),
            job.workers)) {
      for (ScannedChunk chunk = scan.next(); chunk != null; chunk = scan.next()) {
        writer.add(chunk, chunk.records(), schema);
      }
      if (!scan.evidence().faults().isEmpty()) {
        throw new JoistException(
            "the recipe makes a row of " + rows.name() + " larger than a record may be");
      }
    }
    file.finish(schema, writer.finish().stream().map(Span::group).toList());
  }
}
