package dev.joist.converter.pipeline;

import dev.joist.converter.column.Node;
import dev.joist.converter.column.Rows;
import dev.joist.converter.parquet.Encoders;
import dev.joist.converter.parquet.FileSummary;
import dev.joist.converter.parquet.ParquetWriter;
import dev.joist.converter.sink.FileSink;
import dev.joist.converter.sink.FileWrite;
import dev.joist.core.storage.OutputFile;
import dev.joist.core.work.Workers;
import dev.joist.inference.Finding;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.scan.RecordBuffer;
import dev.joist.shaded.org.apache.commons.io.function.IOSupplier;
import dev.joist.validator.check.RecordChecker;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/**
 * Implements {@code RecordWriter}: checks records one at a time, buffers them in chunks, and writes
 * each chunk to Parquet as a conversion would.
 */
public final class Appender implements Closeable {
  private final RecordChecker checker;
  private final RecordBuffer buffer;
  private final FileSink sink;
  private final FileWrite write;
  private final Node schema;
  private final Encoders encoders;
  private final OutputFile file;
  private final ParquetWriter writer;
  private long rows;
  private long size;

  // The ratio of Parquet size to record size, used to estimate the file's size. It comes from the
  // latest trial encoding, in which trialWeight bytes of buffered records became trialBytes of
  // Parquet.
  private long trialWeight;
  private long trialBytes;

  public Appender(ConverterSettings settings, IOSupplier<FileSink> opener) throws IOException {
    ConversionOptions options = settings.options();
    if (!options.layout().isPlain() || options.rejectLimit() != null || settings.splits()) {
      throw new JoistException(
          "a record writer takes no partitions, primary key or rejects, and does not split");
    }
    if (!options.expectations().isEmpty()) {
      throw new JoistException(
          "a record writer takes no assertions, and no rules about a whole data set");
    }
    checker = RecordChecker.forWriting(options.check(), settings.reshaper());
    buffer = checker.buffer();
    encoders = new Encoders(new Workers(1), options.files());
    sink = opener.get();
    try {
      write = sink.begin(checker.schema());
      schema = write.columns();
      file = write.open("");
      writer = new ParquetWriter(file.stream(), encoders);
    } catch (IOException | RuntimeException e) {
      sink.close();
      throw e;
    }
  }

  public List<Finding> append(byte[] bytes, int offset, int length) throws IOException {
    if (!buffer.hasRoomFor(length)) {
      runTrialEncoding();
      writer.add(buffered(), schema);
      buffer.clear(length);
    }
    List<Finding> findings = checker.check(bytes, offset, length);
    if (findings.isEmpty()) {
      rows += buffer.rows().count();
      buffer.keep();
    }
    return findings;
  }

  public long rows() {
    return rows;
  }

  /** Returns the last result of {@link #estimate}, or the exact size of the file after a commit. */
  public long size() {
    return size;
  }

  /**
   * Estimates the file's size: the bytes written so far, plus an estimate for the buffered rows.
   * The estimate never decreases.
   */
  public long estimate() throws IOException {
    runTrialEncoding();
    size =
        Math.max(
            size,
            writer.size()
                + (writer.waiting() + buffer.size()) * trialBytes / Math.max(1, trialWeight));
    return size;
  }

  public List<Result.Output> commit() throws IOException {
    writer.add(buffered(), schema);
    FileSummary summary = writer.finish(schema);
    file.finish();
    write.add("", file, summary);
    size = summary.bytes();
    return write.commit();
  }

  @Override
  public void close() throws IOException {
    try (sink) {
      file.close();
    }
  }

  private Rows buffered() {
    return Rows.of(buffer.tape(), List.of(buffer.kept()), buffer.size(), () -> {});
  }

  /**
   * Measures how large the buffered rows are as Parquet, by encoding them and discarding the
   * output. This runs only when the buffer has more than doubled since the last trial, so all of a
   * file's trials together cost about as much as encoding two full buffers.
   */
  private void runTrialEncoding() throws IOException {
    if (buffer.size() > 2 * trialWeight && buffer.kept().count() > 0) {
      ParquetWriter trial = new ParquetWriter(OutputStream.nullOutputStream(), encoders);
      trial.add(buffered(), schema);
      trialBytes = trial.finish(schema).bytes();
      trialWeight = buffer.size();
    }
  }
}
