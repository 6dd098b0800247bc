package dev.joist.converter.column;

import dev.joist.core.tape.Records;
import dev.joist.core.tape.Tape;
import dev.joist.inference.scan.ScannedChunk;
import java.util.List;
import java.util.function.Consumer;

/**
 * Some rows on their way into a batch.
 *
 * @param weight what they count for towards the size of a row group: about the bytes of their JSON
 * @param copier adds them to a batch, on any thread
 * @param release gives their memory back, once they are copied
 */
public record Rows(long count, long weight, Consumer<Batch> copier, Runnable release) {
  /** A recipe, or long lists of tiny numbers, can make a chunk's rows outweigh its text. */
  public static Rows of(ScannedChunk chunk) {
    return of(
        chunk.tape(), chunk.records(), Math.max(chunk.size(), chunk.weight()), chunk::release);
  }

  public static Rows of(Tape tape, List<Records> runs, long weight, Runnable release) {
    return new Rows(
        runs.stream().mapToLong(Records::count).sum(),
        weight,
        batch -> shred(tape, runs, batch),
        release);
  }

  private static void shred(Tape tape, List<Records> runs, Batch batch) {
    Shredder shredder = new Shredder(tape, batch);
    for (Records records : runs) {
      for (int record = 0; record < records.count(); record++) {
        shredder.addRecord(records.token(record));
      }
    }
  }
}
