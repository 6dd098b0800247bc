package dev.joist.converter.pipeline;

import dev.joist.converter.sink.Write;
import dev.joist.inference.Result;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;

/**
 * The outcome of a run that has done everything but commit. Close it only after the commit, which
 * may still read the temporary files.
 *
 * @param write the write with all the rows; empty if the input did not pass
 * @param drafts closes the temporary files behind the write's files
 */
public record Prepared<W extends Write>(Result verdict, Optional<W> write, Closeable drafts)
    implements Closeable {
  /** Returns the outcome of an input that did not pass. */
  public static <W extends Write> Prepared<W> refused(Result verdict) {
    return new Prepared<>(verdict, Optional.empty(), () -> {});
  }

  /** Returns the outcome of a run that is ready to commit, and has no temporary files to close. */
  public static <W extends Write> Prepared<W> of(Result verdict, W write) {
    return new Prepared<>(verdict, Optional.of(write), () -> {});
  }

  @Override
  public void close() throws IOException {
    drafts.close();
  }
}
