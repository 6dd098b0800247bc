package dev.joist.inference.spi.scan;

import dev.joist.inference.internal.input.Framer;
import dev.joist.inference.internal.input.Lines;
import dev.joist.inference.internal.input.Piece;
import dev.joist.inference.internal.parse.Defect;
import dev.joist.inference.internal.parse.ValueParser;
import dev.joist.inference.spi.shape.Origin;
import dev.joist.inference.spi.shape.Shape;
import dev.joist.inference.spi.shape.ShapeGatherer;
import dev.joist.inference.spi.shape.Sighting;
import dev.joist.inference.spi.source.Syntax;
import dev.joist.inference.spi.tape.JsonText;
import dev.joist.inference.spi.tape.Records;
import dev.joist.inference.spi.tape.Tape;
import dev.joist.inference.spi.tape.Utf8;
import java.util.ArrayList;
import java.util.List;

/** What a worker made of one piece of a file. */
final class ScannedPiece implements Framer.Listener {
  /** How much of the text before a defect its excerpt shows. */
  private static final int CONTEXT_BYTES = 30;

  final Piece piece;
  final Origin origin;
  final Records records = new Records();
  final List<Fault> faults = new ArrayList<>();
  Shape shape = Shape.ofRecords();
  int lineBreaks;
  boolean halted;

  private final byte[] text;

  /** The offset up to which line breaks are counted. */
  private int counted;

  ScannedPiece(Piece piece, Origin origin, byte[] text) {
    this.piece = piece;
    this.origin = origin;
    this.text = text;
    counted = piece.start();
  }

  void parse(Tape tape, ValueParser parser, Syntax syntax) {
    Framer.read(tape, parser, syntax, piece, this);
    lineBreaks += Lines.count(text, counted, piece.end());
  }

  void gather(Tape tape) {
    shape = ShapeGatherer.gather(tape, records, origin);
    origin.place(text, piece.start(), piece.column());
  }

  @Override
  public void record(int token, int start, int end, boolean oneLine) {
    records.add(token, start, end);
    if (oneLine) {
      lineBreaks += Lines.count(text, counted, start);
      counted = end;
    }
  }

  @Override
  public void reject(List<Defect> defects, int start, int end) {
    for (Defect defect : defects) {
      add(defect, start, end, false);
    }
  }

  @Override
  public void halt(Defect defect, int start) {
    // The cutter itself passes over a line that is too long, and the next piece goes on after it.
    halted = piece.ending() != Piece.Ending.MORE || !defect.equals(piece.defect());
    // How much text follows the defect here depends on the cut, so its excerpt shows none.
    add(defect, start, Math.min(piece.limit(), defect.offset() + 1), halted);
  }

  private void add(Defect defect, int start, int end, boolean halts) {
    Sighting where =
        origin.sight(records.count(), defect.offset(), excerpt(start, defect.offset(), end));
    faults.add(
        new Fault(defect.rule().doc(), defect.path(), defect.cause(), defect.fix(), where, halts));
  }

  private String excerpt(int start, int offset, int end) {
    int from = offset;
    while (from > start
        && offset - from < CONTEXT_BYTES
        && Lines.end(text, from - 1, from) == from) {
      from--;
    }
    while (from < offset && Utf8.isContinuation(text[from])) {
      from++;
    }
    int to = Lines.end(text, offset, Math.min(end, offset + 2 * CONTEXT_BYTES + 1));
    return JsonText.excerpt(text, from, Math.max(0, to - from)).strip();
  }
}
