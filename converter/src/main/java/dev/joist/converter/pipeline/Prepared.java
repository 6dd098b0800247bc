package dev.joist.converter.pipeline;

import dev.joist.converter.sink.Write;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;

/**
 * The outcome of a conversion that has checked its input and written its files, but not yet
 * committed them. Close it only after the commit: closing releases the conversion's temporary
 * files, which the commit may still read.
 *
 * @param write the uncommitted output files; empty if the input did not pass its checks
 * @param drafts closes the temporary files in which the output files were built
 */
public record Prepared<W extends Write>(Verdict verdict, Optional<W> write, Closeable drafts)
    implements Closeable {
  /** Returns the outcome of an input that did not pass its checks. */
  public static <W extends Write> Prepared<W> refused(Verdict verdict) {
    return new Prepared<>(verdict, Optional.empty(), () -> {});
  }

  /** Returns the outcome of a run that is ready to commit, and has no temporary files to close. */
  public static <W extends Write> Prepared<W> of(Verdict verdict, W write) {
    return new Prepared<>(verdict, Optional.of(write), () -> {});
  }

  @Override
  public void close() throws IOException {
    drafts.close();
  }
}
