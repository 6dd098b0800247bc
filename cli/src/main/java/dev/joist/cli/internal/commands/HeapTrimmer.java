package dev.joist.cli.internal.commands;

/**
 * Keeps the memory of a process that runs for months near what it needs. The JVM starts with a heap
 * of a 64th of the machine's memory, and collects old garbage only once that is full.
 */
final class HeapTrimmer {
  /** This is more than the young generation of the command's heap, which empties itself. */
  private static final long MOST_GARBAGE_BYTES = 80 << 20;

  private long liveBytes;

  void collectIfDue() {
    if (usedBytes() > liveBytes + Math.max(liveBytes, MOST_GARBAGE_BYTES)) {
      System.gc();
      liveBytes = usedBytes();
    }
  }

  private static long usedBytes() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
