package dev.joist.inference.scan;

import static java.util.Objects.requireNonNull;

import dev.joist.core.chunk.Chunk;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Records;
import dev.joist.core.tape.Tape;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The parsed records of one chunk (about 1 MiB) of input, stored on a {@link Tape}. The caller that
 * takes the chunk from the {@link Scan} must {@link #release} it.
 */
public final class ScannedChunk {
  private final Chunk chunk;
  private final int checksum;
  private final Tape tape;
  private final List<ScannedPiece> pieces;
  private final Runnable recycler;
  private final AtomicInteger holders = new AtomicInteger(1);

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

  /**
   * Returns the chunk's records in input order, with one list element for each file in the chunk.
   */
  public List<Records> records() {
    List<Records> records = new ArrayList<>();
    for (ScannedPiece piece : pieces) {
      records.add(piece.records);
    }
    return records;
  }

  /** Returns the places of the values in the element of {@link #records} with this index. */
  public Places places(int index) {
    return pieces.get(index).places();
  }

  /** Returns how many rows the chunk has, deletions included. */
  public int rows() {
    return pieces.stream().mapToInt(piece -> piece.records.count()).sum();
  }

  /**
   * Writes the records that were left out for breaking a rule, as JSON lines of the rejects file.
   */
  public void writeRejects(OutputStream out) throws IOException {
    ByteSink lines = new ByteSink();
    for (ScannedPiece piece : pieces) {
      piece
          .faults
          .rejects
          .values()
          .forEach(reject -> reject.writeTo(lines, tape.source(), piece.sourceOf(reject)));
    }
    out.write(lines.array(), 0, lines.size());
  }

  /** Returns how many bytes of input the chunk covers. */
  public int size() {
    return chunk.size();
  }

  /**
   * Returns roughly how many bytes the chunk's rows take as columns. The estimate can be too low
   * for rows that are smaller than the input text, so callers should use the larger of this and
   * {@link #size}.
   */
  public long weight() {
    long bytes = 0;
    for (ScannedPiece piece : pieces) {
      bytes += piece.weight;
    }
    return bytes;
  }

  /** Returns a checksum of the chunk's text, or 0 if the scan computes no checksums. */
  public int checksum() {
    return checksum;
  }

  /**
   * Returns the rows of each part, for a scan that splits its input. Each must be released, and so
   * must this chunk.
   */
  public Map<SplitValue, ScannedChunk> parts() {
    Map<SplitValue, ScannedChunk> parts = new LinkedHashMap<>();
    for (ScannedPiece piece : pieces) {
      requireNonNull(piece.parts)
          .judged
          .forEach(
              (value, rows) ->
                  parts
                      .computeIfAbsent(
                          value,
                          first ->
                              new ScannedChunk(
                                  chunk, checksum, tape, new ArrayList<>(), retain()::release))
                      .pieces
                      .add(rows));
    }
    return parts;
  }

  /** Returns this chunk for one more reader, who must {@link #release} it too. */
  public ScannedChunk retain() {
    holders.incrementAndGet();
    return this;
  }

  /**
   * Returns the chunk's buffers to the scan for reuse, once each reader has called this. Any thread
   * may do so.
   */
  public void release() {
    if (holders.decrementAndGet() == 0) {
      recycler.run();
    }
  }

  List<ScannedPiece> pieces() {
    return pieces;
  }
}
