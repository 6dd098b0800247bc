package dev.joist.inference;

/**
 * A listener for how much of the input a run has read. It is called often, on the thread that
 * started the run.
 */
@FunctionalInterface
public interface Progress {
  /** Ignores progress. */
  Progress NONE = (read, total) -> {};

  /**
   * Reports how many bytes have been read so far, counted before decompression. The count starts
   * again if a conversion to Parquet has to read the input a second time.
   *
   * @param total the size of all input, or -1 if the input includes a stream
   */
  void update(long read, long total);
}
