package dev.joist.converter.sink;

import dev.joist.converter.column.Node;
import dev.joist.converter.key.ExistingKeys;
import dev.joist.core.storage.ScratchFile;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;

/** Takes the files of one run, and makes all of them appear or none. Closing it first aborts. */
public interface Sink extends FileOutputs, Closeable {
  /** Starts a sink, once all else is known to be good. */
  interface Opener {
    Sink open() throws IOException;
  }

  /** Returns the column tree under which files of this schema are to be written, with its ids. */
  Node agree(Type.Struct schema);

  /** Returns the tree for rows that come while their schema may still grow. */
  default Node draft(Type.Struct soFar) {
    return Node.of(soFar);
  }

  /** Returns the rows of earlier runs, which compete for the keys of this one. */
  default ExistingKeys existingKeys() {
    return ExistingKeys.NONE;
  }

  /** Returns where the records that are set aside go. */
  OutputStream rejects() throws IOException;

  /** Returns room for what the run sets aside meanwhile. */
  ScratchFile scratch() throws IOException;

  /** Publishes the files of an input that passed, and returns its verdict with their names. */
  Result commit(Result verdict) throws IOException;
}
