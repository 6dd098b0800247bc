package dev.joist.converter;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.joist.converter.pipeline.Appender;
import dev.joist.converter.pipeline.ConverterSettings;
import dev.joist.converter.sink.FileSink;
import dev.joist.core.tape.Utf8;
import dev.joist.inference.Finding;
import dev.joist.inference.JoistException;
import dev.joist.shaded.org.apache.commons.io.function.IOSupplier;
import dev.joist.validator.Contract;
import dev.joist.validator.Validator;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/**
 * Writes a Parquet file one record at a time, for loaders such as a Kafka consumer. A writer is not
 * thread-safe, and does all its work on the calling thread.
 *
 * <p>A file appears only on {@link #commit}. Closing the writer without a commit leaves no file. A
 * stream gets each row group as it fills, and is valid Parquet only after the commit.
 */
public final class RecordWriter implements AutoCloseable {
  private final Appender appender;
  private final String action;
  private boolean open = true;

  private interface Step<T> {
    T run() throws IOException;
  }

  RecordWriter(ConverterSettings settings, Object output, IOSupplier<FileSink> sink) {
    action = "write " + output;
    try {
      appender = new Appender(settings, sink);
    } catch (IOException e) {
      throw JoistException.cannot(action, e);
    }
  }

  /**
   * Starts a file whose columns come from a contract (a JSON Schema). The writer has the settings
   * of {@link Converter#strict}.
   */
  public static RecordWriter open(Contract contract, Path output) {
    return under(contract).open(output);
  }

  /** Like {@link #open(Contract, Path)}, into a stream that is left open. */
  public static RecordWriter open(Contract contract, OutputStream output) {
    return under(contract).open(output);
  }

  /**
   * Adds one JSON record, given as UTF-8. The bytes are copied.
   *
   * @return an empty list if the record was accepted; otherwise the findings that say why it was
   *     refused. The writer stays usable after a refusal.
   * @throws JoistException if writing fails, after which the writer can only be closed
   */
  @CheckReturnValue
  public List<Finding> append(byte[] record) {
    return append(record, 0, record.length);
  }

  /** Like {@link #append(byte[])}, for a record given as text. */
  @CheckReturnValue
  public List<Finding> append(String record) {
    return append(Utf8.encode(record));
  }

  /**
   * Like {@link #append(byte[])}, for a record held in the {@code length} bytes that start at
   * {@code offset}.
   */
  @CheckReturnValue
  public List<Finding> append(byte[] bytes, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    return whileOpen(() -> appender.append(bytes, offset, length));
  }

  /**
   * Returns how many rows the writer has accepted. This can differ from the number of records,
   * because a recipe (a transformation script) can turn one record into several rows, or none.
   */
  public long rows() {
    return appender.rows();
  }

  /**
   * Returns about how many bytes the file would have if it were committed now. After the commit,
   * returns the exact size. The call is cheap enough to make after every record.
   */
  public long size() {
    return open ? whileOpen(appender::estimate) : appender.size();
  }

  /**
   * Writes the remaining rows and the footer, and makes the file appear at its path.
   *
   * @throws JoistException if writing fails
   */
  public void commit() {
    whileOpen(appender::commit);
    open = false;
  }

  /** Removes the unfinished file, unless it was committed. */
  @Override
  public void close() {
    open = false;
    try {
      appender.close();
    } catch (IOException e) {
      throw JoistException.cannot(action, e);
    }
  }

  private static Converter under(Contract contract) {
    return Converter.builder().validator(Validator.builder().contract(contract).build()).build();
  }

  private <T> T whileOpen(Step<T> step) {
    if (!open) {
      throw new IllegalStateException("the writer is committed, closed, or has failed");
    }
    // A step that fails may lose rows that were already accepted, so the file must never be
    // committed afterwards. Mark the writer as closed now, and reopen it only if the step succeeds.
    open = false;
    try {
      T result = step.run();
      open = true;
      return result;
    } catch (IOException e) {
      throw JoistException.cannot(action, e);
    }
  }
}
