package dev.joist.converter.column;

import dev.joist.core.tape.Records;
import dev.joist.core.tape.Tape;
import dev.joist.inference.scan.ScannedChunk;
import java.util.List;
import java.util.function.Consumer;

/**
 * Consecutive rows that have yet to be copied into a {@link Batch}, which holds rows as columns.
 *
 * @param weight how much the rows count towards the size of a row group: about the bytes of their
 *     JSON
 * @param copier adds the rows to a batch, and may run on any thread
 * @param release frees the rows' memory, and is called once they are copied or not needed
 */
public record Rows(long count, long weight, Consumer<Batch> copier, Runnable release) {
  /**
   * Returns the rows of a chunk of input. Their weight is normally the size of the chunk's JSON
   * text. It can be greater if the text understates the amount of data, as when a user's script has
   * expanded the records, or they have long lists of one-digit numbers.
   */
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

  /**
   * Returns rows that are already in a batch, for a writer with the same schema. The writer takes
   * over the batch's buffers, and leaves it empty. Columns take about half the bytes of JSON text,
   * so the weight is twice their size.
   */
  public static Rows of(Batch filled, Runnable release) {
    return new Rows(filled.rows(), 2 * filled.size(), filled::swapWith, release);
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
