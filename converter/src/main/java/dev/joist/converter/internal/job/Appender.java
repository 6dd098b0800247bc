package dev.joist.converter.internal.job;

import dev.joist.converter.internal.file.ParquetFile;
import dev.joist.inference.Finding;
import dev.joist.inference.JoistException;
import dev.joist.inference.Type;
import dev.joist.inference.spi.scan.RecordBuffer;
import dev.joist.inference.support.Draft;
import dev.joist.validator.spi.RecordChecker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Gathers single records into chunks, and writes those as a conversion would. */
public final class Appender implements AutoCloseable {
  private final RecordChecker checker;
  private final RecordBuffer buffer;
  private final Type.Struct schema;
  private final Draft draft;
  private final RowGroupWriter writer;

  public Appender(Settings settings, Path output) {
    if (!settings.check().layout().isPlain() || settings.rejects().isPresent()) {
      throw new JoistException("a record writer takes no partitions, primary key or rejects");
    }
    checker = RecordChecker.forWriting(settings.check());
    buffer = checker.buffer();
    schema = checker.schema();
    draft = new Draft(output, settings.overwrite());
    try {
      writer =
          RowGroupWriter.onThisThread(
              settings.codec(), new ParquetFile(draft.channel(), settings.codec()));
    } catch (IOException e) {
      draft.close();
      throw draft.failure(e);
    }
  }

  public List<Finding> append(byte[] record) {
    if (!buffer.hasRoomFor(record)) {
      flush();
      buffer.clear(record.length);
    }
    List<Finding> findings = checker.check(record);
    if (findings.isEmpty()) {
      buffer.keep();
    }
    return findings;
  }

  public void commit() {
    flush();
    try {
      writer.finishFile(schema);
    } catch (IOException e) {
      throw draft.failure(e);
    }
    draft.publish();
  }

  @Override
  public void close() {
    draft.close();
  }

  private void flush() {
    try {
      writer.add(new Slice(buffer.tape(), List.of(buffer.kept()), buffer.size(), () -> {}), schema);
    } catch (IOException e) {
      throw draft.failure(e);
    }
  }
}
