package dev.joist.inference.scan;

import dev.joist.core.chunk.Chunk;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Records;
import dev.joist.core.tape.Tape;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** The records of one chunk, on a tape. Whoever takes it from the scan must {@link #release} it. */
public final class ScannedChunk {
  private final Chunk chunk;
  private final int checksum;
  private final Tape tape;
  private final List<ScannedPiece> pieces;
  private final Runnable recycler;

  ScannedChunk(Chunk chunk, int checksum, Tape tape, List<ScannedPiece> pieces, Runnable recycler) {
    this.chunk = chunk;
    this.checksum = checksum;
    this.tape = tape;
    this.pieces = pieces;
    this.recycler = recycler;
  }

  public Tape tape() {
    return tape;
  }

  /** Returns its records, in order, one run for each file in it. */
  public List<Records> records() {
    List<Records> records = new ArrayList<>();
    for (ScannedPiece piece : pieces) {
      records.add(piece.records);
    }
    return records;
  }

  /** Writes the records that were set aside, as lines of the rejects file. */
  public void writeRejects(OutputStream out) throws IOException {
    ByteSink lines = new ByteSink();
    for (ScannedPiece piece : pieces) {
      piece.faults.rejects.values().forEach(reject -> reject.writeTo(lines, tape.source()));
    }
    out.write(lines.array(), 0, lines.size());
  }

  /** Returns how many bytes of input it covers. */
  public int size() {
    return chunk.size();
  }

  /** Returns roughly how many bytes its rows take as columns, where that can exceed its size. */
  public long weight() {
    long bytes = 0;
    for (ScannedPiece piece : pieces) {
      bytes += piece.weight;
    }
    return bytes;
  }

  /** Returns a checksum of its text, if the scan makes any. */
  public int checksum() {
    return checksum;
  }

  /** Gives its buffers back for another chunk. Any thread may call this, once. */
  public void release() {
    recycler.run();
  }

  List<ScannedPiece> pieces() {
    return pieces;
  }
}
