package dev.joist.converter.pipeline;

import dev.joist.core.storage.StorageException;
import dev.joist.inference.JoistException;
import dev.joist.inference.scan.Scan;
import dev.joist.inference.scan.ScannedChunk;
import java.util.Iterator;
import java.util.List;

/**
 * The second pass over an input that passed its checks. It throws if a chunk is missing or its
 * checksum differs from the first pass, which means that the input has changed.
 */
public final class Rereading implements Iterator<ScannedChunk>, AutoCloseable {
  private final Scan scan;
  private final List<Integer> checksums;
  private int taken;

  /**
   * Creates a second pass from a new scan, and the checksum that each chunk had in the first pass.
   */
  public Rereading(Scan scan, List<Integer> checksums) {
    this.scan = scan;
    this.checksums = checksums;
  }

  @Override
  public boolean hasNext() {
    return taken < checksums.size();
  }

  @Override
  public ScannedChunk next() {
    ScannedChunk chunk = scan.next();
    if (chunk == null || chunk.checksum() != checksums.get(taken++)) {
      throw JoistException.cannot(
          "read the input",
          new StorageException(
              "the input changed after it was checked; run again when it is complete"));
    }
    return chunk;
  }

  @Override
  public void close() {
    scan.close();
  }
}
