package dev.joist.converter.pipeline;

import dev.joist.core.storage.StorageException;
import dev.joist.inference.JoistException;
import dev.joist.inference.scan.Scan;
import dev.joist.inference.scan.ScannedChunk;
import java.util.Iterator;
import java.util.List;

/** The chunks of an input that passed, read once more. It fails if they are not what they were. */
public final class Rereading implements Iterator<ScannedChunk>, AutoCloseable {
  private final Scan scan;
  private final List<Integer> checksums;
  private int taken;

  /** Takes a new scan, and the checksum of each chunk of the first. */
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
