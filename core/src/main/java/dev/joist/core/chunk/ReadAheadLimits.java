package dev.joist.core.chunk;

/**
 * How far a {@link ChunkReader} may read ahead.
 *
 * @param bytes how much text of later files may be in memory. Their decoders may take as much again
 * @param groups how many later {@link SourceGroup}s may be read at once
 * @param chunksPerTask how many chunks a worker cuts in one task
 */
record ReadAheadLimits(long bytes, int groups, int chunksPerTask) {
  private static final long BYTES_PER_WORKER = 16 << 20;

  /** A small heap is kept for long records, so {@link #bytes} is at most this fraction of it. */
  private static final int HEAP_DIVISOR = 32;

  private static final int GROUPS_PER_WORKER = 2;

  /**
   * The tasks of one group run one after another, so each must cut enough to keep all workers busy.
   */
  private static final int CHUNKS_PER_TASK_AND_WORKER = 2;

  static ReadAheadLimits of(int workers, int chunkBytes) {
    long bytes =
        Math.min(BYTES_PER_WORKER * workers, Runtime.getRuntime().maxMemory() / HEAP_DIVISOR);
    long chunks = Math.min(CHUNKS_PER_TASK_AND_WORKER * (long) workers, bytes / 2 / chunkBytes);
    return new ReadAheadLimits(bytes, GROUPS_PER_WORKER * workers, (int) Math.max(1, chunks));
  }

  /**
   * Returns the part of {@link #bytes} that a group takes. A name need not show that a file is
   * compressed, so each group gets at least an equal share.
   */
  long shareOf(SourceGroup group, int chunkBytes) {
    return Math.max(Math.max(chunkBytes, bytes / groups), group.memory(bytes));
  }
}
