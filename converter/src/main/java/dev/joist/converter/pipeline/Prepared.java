package dev.joist.converter.pipeline;

import dev.joist.converter.sink.Write;
import dev.joist.inference.Result;
import dev.joist.inference.scan.Evidence;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;

/**
 * The outcome of a conversion that has checked its input and written its files, but not yet
 * committed them. Close it only after the commit: closing releases the conversion's temporary
 * files, which the commit may still read.
 *
 * @param write the uncommitted output files; empty if the input did not pass its checks
 * @param evidence what the scan of the input found
 * @param drafts closes the temporary files in which the output files were built
 */
public record Prepared<W extends Write>(
    Result verdict, Evidence evidence, Optional<W> write, Closeable drafts) implements Closeable {
  /** Returns the outcome of an input that did not pass its checks. */
  public static <W extends Write> Prepared<W> refused(Result verdict, Evidence evidence) {
    return new Prepared<>(verdict, evidence, Optional.empty(), () -> {});
  }

  /** Returns the outcome of a run that is ready to commit, and has no temporary files to close. */
  public static <W extends Write> Prepared<W> of(Result verdict, Evidence evidence, W write) {
    return new Prepared<>(verdict, evidence, Optional.of(write), () -> {});
  }

  @Override
  public void close() throws IOException {
    drafts.close();
  }
}
