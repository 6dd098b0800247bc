package dev.joist.inference;

/** Hears how far a run has read. It is called often, on the thread that started the run. */
@FunctionalInterface
public interface Progress {
  /** Ignores progress. */
  Progress NONE = (read, total) -> {};

  /**
   * Reports the bytes read so far, as stored, so before decompression. The count starts again if a
   * conversion needs a second pass.
   *
   * @param total the size of all input, or -1 if a stream is among it
   */
  void update(long read, long total);
}
