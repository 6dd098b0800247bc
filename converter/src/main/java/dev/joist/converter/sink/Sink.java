package dev.joist.converter.sink;

import dev.joist.converter.column.Node;
import dev.joist.converter.parquet.FileSummary;
import dev.joist.core.storage.OutputFile;
import dev.joist.core.storage.ScratchFile;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;

/** Takes the files of one run, and makes all of them appear or none. Closing it first aborts. */
public interface Sink extends Closeable {
  /** Starts a sink, once all else is known to be good. */
  interface Opener {
    Sink open() throws IOException;
  }

  /** Returns the column tree under which files of this schema are to be written, with its ids. */
  Node agree(Type.Struct schema);

  /** Starts the file of a partition, or the only one. Several threads may call this. */
  OutputFile open(String directory) throws IOException;

  /** Takes the summary of a finished file, in the order in which the result is to name them. */
  void add(String directory, FileSummary file);

  /** Returns where the records that are set aside go. */
  OutputStream rejects() throws IOException;

  /** Returns room for what the run sets aside meanwhile. */
  ScratchFile scratch() throws IOException;

  /** Publishes the files of an input that passed, and returns its verdict with their names. */
  Result commit(Result verdict) throws IOException;
}
