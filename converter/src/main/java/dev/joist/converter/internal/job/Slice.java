package dev.joist.converter.internal.job;

import dev.joist.inference.spi.scan.ScannedChunk;
import dev.joist.inference.spi.tape.Records;
import dev.joist.inference.spi.tape.Tape;
import java.util.List;

/**
 * Some records to write.
 *
 * @param bytes what they count for towards the size of a row group; a recipe, or long lists of tiny
 *     numbers, can make that more than their input
 * @param release gives their tape back, once they are copied from it
 */
public record Slice(Tape tape, List<Records> records, long bytes, Runnable release) {

  public static Slice of(ScannedChunk chunk) {
    return of(chunk, chunk.records());
  }

  static Slice of(ScannedChunk chunk, List<Records> records) {
    return new Slice(chunk.tape(), records, Math.max(chunk.size(), chunk.weight()), chunk::release);
  }

  public long rows() {
    return records.stream().mapToLong(Records::count).sum();
  }
}
