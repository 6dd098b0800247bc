package dev.joist.converter.internal.job;

import dev.joist.converter.internal.arrange.DraftDirectory;
import dev.joist.converter.internal.arrange.LastWins;
import dev.joist.converter.internal.arrange.PartitionSorter;
import dev.joist.converter.internal.arrange.RowSet;
import dev.joist.converter.internal.file.ParquetFile;
import dev.joist.converter.spi.PrintedRows;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import dev.joist.inference.spi.scan.ScannedChunk;
import dev.joist.inference.spi.source.Source;
import dev.joist.inference.support.Draft;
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
    job.checkNotWiped(result);
    Type.Struct schema = result.schema().orElseThrow();
    RowSet superseded = layout.primaryKey().isEmpty() ? new RowSet() : findSuperseded(schema);
    if (partitioned) {
      writePartitions(layout.ofFiles(schema), superseded);
    } else {
      writeFile(schema, superseded);
    }
    return layout.noteReplaced(result, superseded.size());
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
      RowGroupWriter writer = job.writerTo(new ParquetFile(draft.channel(), job.settings.codec()));
      while (input.hasNext()) {
        ScannedChunk chunk = input.next();
        writer.add(Slice.of(chunk, List.of(superseded.takeOthers(chunk.records()))), schema);
      }
      writer.finishFile(schema);
      job.publish(draft);
    }
  }

  /**
   * The rows are sorted on disk first, so that only one file is open at a time, and none is split.
   */
  private void writePartitions(Type.Struct schema, RowSet superseded) throws IOException {
    try (DraftDirectory draft = new DraftDirectory(job.output, job.settings.overwrite());
        PartitionSorter sorter = new PartitionSorter(layout, job.workers, job.output)) {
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
    RowGroupWriter writer = job.writerTo(file);
    try (PrintedRows printed =
        new PrintedRows(rows, job.settings.check(), job.passes.syntax(), job.workers)) {
      while (printed.hasNext()) {
        writer.add(Slice.of(printed.next()), schema);
      }
    }
    writer.finishFile(schema);
  }
}
