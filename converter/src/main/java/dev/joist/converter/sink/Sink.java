package dev.joist.converter.sink;

import dev.joist.converter.column.Node;
import dev.joist.converter.expectation.StoredTable;
import dev.joist.core.storage.OutputFile;
import dev.joist.core.storage.ScratchFile;
import dev.joist.inference.JoistException;
import dev.joist.inference.Type;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Where the rows of one run go: a file, a directory or a table. Nothing appears there until the
 * {@link Write} that {@link #begin} returns is committed. Closing the sink before that removes all
 * that was written.
 *
 * @param <W> the type of {@link Write} that this sink begins. Each such type has its own commit
 *     method.
 */
public interface Sink<W extends Write> extends Closeable {
  /**
   * Returns the tree of Parquet columns for the schema inferred so far. It is used for rows that
   * are encoded before the final schema is known.
   */
  default Node draftColumns(Type.Struct soFar) {
    return Node.of(soFar);
  }

  /**
   * Opens a file for rows whose schema may still grow. Once the file is finished, the caller passes
   * it to {@link Write#add}.
   */
  OutputFile openDraft() throws IOException;

  /** Returns the stream for rejected records. The caller must not close it. */
  OutputStream rejects() throws IOException;

  /** Returns a temporary file for data that does not fit in memory. */
  default ScratchFile scratch() throws IOException {
    return ScratchFile.temporary();
  }

  /**
   * Returns the rows that the output has and keeps; null if it is no table. Rows that the input
   * replaces are left out once {@link Write#existingKeys} has been told of them.
   */
  default @Nullable StoredTable table() {
    return null;
  }

  /**
   * Returns the {@link Write} that collects this run's files, as soon as their schema is final. A
   * run calls this at most once.
   *
   * @throws JoistException if the output cannot take this schema
   */
  W begin(Type.Struct schema) throws IOException;
}
