package dev.joist.converter.sink;

import dev.joist.converter.column.Node;
import dev.joist.core.storage.Storage;
import dev.joist.shaded.org.apache.commons.io.function.IOConsumer;
import java.io.IOException;
import java.io.Serializable;

/**
 * Writes the files of one task on another machine. No reader sees them until the driver adds them
 * to the run's {@link Write} and commits it, so a task may safely fail or run twice.
 *
 * @param <T> what a task reports about its files
 */
public interface RemoteWriter<T extends Serializable> extends Serializable {
  /** Returns the same column tree as {@link Write#columns}. */
  Node columns();

  /**
   * Runs one attempt of a task.
   *
   * @param task the task's number, which no other task of the same {@link Write} has
   * @param rows writes the task's rows to the outputs that it is given
   */
  T write(Storage storage, int task, IOConsumer<FileOutputs> rows) throws IOException;
}
