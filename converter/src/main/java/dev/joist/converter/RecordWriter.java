package dev.joist.converter;

import dev.joist.converter.internal.job.Appender;
import dev.joist.converter.internal.job.Settings;
import dev.joist.inference.Finding;
import dev.joist.inference.JoistException;
import dev.joist.validator.Contract;
import dev.joist.validator.Validator;
import java.nio.file.Path;
import java.util.List;

/**
 * A Parquet file that takes one record at a time, for loaders such as a Kafka consumer. It serves
 * one thread, and does all its work on that thread.
 *
 * <p>The file appears on {@link #commit}. Closing without that leaves no file.
 */
public final class RecordWriter implements AutoCloseable {
  private final Appender appender;
  private boolean open = true;

  RecordWriter(Settings settings, Path output) {
    appender = new Appender(settings, output);
  }

  /** Starts a file with the contract's columns and the settings of {@link Converter#strict}. */
  public static RecordWriter open(Contract contract, Path output) {
    return Converter.builder()
        .validator(Validator.builder().contract(contract).build())
        .build()
        .open(output);
  }

  /**
   * Adds one record, given as UTF-8. The bytes are copied.
   *
   * @return nothing if the record was taken; otherwise its findings, and the writer stays usable
   * @throws JoistException if writing fails, after which the writer can only be closed
   */
  public List<Finding> append(byte[] record) {
    checkOpen();
    // A failure halfway could lose rows that were taken, so no commit may follow one.
    open = false;
    List<Finding> findings = appender.append(record);
    open = true;
    return findings;
  }

  /**
   * Ends the file, and makes it appear.
   *
   * @throws JoistException if writing fails
   */
  public void commit() {
    checkOpen();
    open = false;
    appender.commit();
  }

  /** Removes the unfinished file, unless it was committed. */
  @Override
  public void close() {
    open = false;
    appender.close();
  }

  private void checkOpen() {
    if (!open) {
      throw new IllegalStateException("the writer is committed, closed, or has failed");
    }
  }
}
