package dev.joist.inference.scan;

import dev.joist.core.chunk.Framer;
import dev.joist.core.chunk.Piece;
import dev.joist.core.parse.ParseError;
import dev.joist.core.parse.ValueParser;
import dev.joist.core.source.Source;
import dev.joist.core.source.Syntax;
import dev.joist.core.tape.Lines;
import dev.joist.core.tape.Records;
import dev.joist.core.tape.Tape;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Location;
import dev.joist.inference.shape.Origin;
import dev.joist.inference.shape.Shape;
import dev.joist.inference.shape.ShapeGatherer;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A worker thread's results for one {@link Piece}, the part of a file that lies in one chunk (about
 * 1 MiB) of input. The results are the parsed records, their faults (rule violations), and their
 * {@link Shape} (statistics by field path).
 */
final class ScannedPiece implements Framer.Listener {
  final Piece piece;
  final Origin origin;
  final PieceFaults faults;
  Records records = new Records();
  Shape shape;

  /** The fields that the file's directories add to each record. */
  private PathFields added = PathFields.NONE;

  /**
   * Gives the source of the record at an offset of a rejects file, and nothing for any other file.
   */
  private IntFunction<Optional<RecordSource>> heldAt = offset -> Optional.empty();

  /**
   * The piece's rows by part; null unless the input is split. The piece itself then gathers no
   * statistics.
   */
  @Nullable PieceParts parts;

  private PathUse usedPaths = new PathUse();

  /**
   * Roughly how many bytes the piece's rows take as columns. The estimate can be too low for rows
   * that consist mostly of text from the input.
   */
  long weight;

  private int lineBreaks;
  boolean halted;

  private final Outline outline = new Outline();
  private final byte[] text;
  private final byte[] parsed;
  private final RecordRequirements requirements;
  private boolean hasOneLineRecords = true;
  private boolean passesOverNulls;
  private int nulls;
  private int sound;
  private int broken;
  private int filtered;

  /** The offset in {@code text} up to which line breaks have been added to {@code lineBreaks}. */
  private int counted;

  /**
   * @param text the input as its file has it, in which lines are counted
   * @param parsed the tape's buffer. It differs from {@code text} only for {@link HeldRecords}.
   */
  ScannedPiece(
      Piece piece, Origin origin, byte[] text, byte[] parsed, RecordRequirements requirements) {
    this.piece = piece;
    this.origin = origin;
    this.text = text;
    this.parsed = parsed;
    this.requirements = requirements;
    faults = new PieceFaults(origin, parsed, requirements.setAside());
    shape = Shape.ofRecords(requirements.declared());
    counted = piece.start();
  }

  void parse(Tape tape, ValueParser parser, Syntax syntax, Source source, Reshaper reshaper) {
    passesOverNulls = reshaper.passesOverNulls();
    if (syntax.held() != null) {
      HeldRecords held = new HeldRecords(tape, parser, syntax.held(), this);
      held.read(text, piece);
      heldAt = held::sourceAt;
    } else {
      added = syntax.pathFields() ? PathFields.of(source) : PathFields.NONE;
      Framer.read(tape, parser, syntax, piece, added.before(this, tape));
    }
    lineBreaks += Lines.count(text, counted, piece.end());
    sound = records.count();
    if (sound == 1 && outline.bareRecords == 1) {
      MainList.of(tape, records.token(0), records.end(0))
          .ifPresent(list -> outline.mainLists.put(list, 1L));
    }
  }

  /**
   * Replaces the records by the rows that the reshaper makes of them. Returns false if the rows
   * would take more than {@code mostWeight} bytes as columns.
   */
  boolean reshape(Tape tape, Reshaper reshaper, long mostWeight) {
    Reshaper.Reshaped reshaped =
        reshaper
            .apply(
                tape,
                records,
                new Provenance(origin.file(), text, piece, heldAt),
                faults.sinkFor(tape, records),
                mostWeight)
            .orElse(null);
    if (reshaped == null) {
      return false;
    }
    records = reshaped.rows();
    filtered = reshaped.filtered();
    usedPaths = reshaped.used();
    weight = reshaped.weight();
    return true;
  }

  /**
   * Gathers the records' statistics by field path, and runs each {@link RecordCheck}. A check is
   * skipped if the statistics already prove that every record passes it. Returns false if the
   * records have more than {@code mostPaths} distinct paths.
   */
  boolean judge(Tape tape, Shape precedent, int mostPaths) {
    Optional<Shape> gathered = ShapeGatherer.gather(tape, records, origin, precedent, mostPaths);
    gathered.ifPresent(found -> check(tape, found, precedent));
    return gathered.isPresent();
  }

  /** Does the rest of {@link #judge}, for rows whose shape is gathered already. */
  void check(Tape tape, Shape gathered, Shape precedent) {
    shape = gathered;
    for (RecordCheck check : requirements.checks()) {
      int rejectsBefore = faults.rejects.size();
      int tokensBefore = tape.size();
      if (!check.isMetBy(shape)) {
        check.check(tape, records, faults.sinkFor(tape, records));
      }
      if (faults.rejects.size() > rejectsBefore || tape.size() > tokensBefore) {
        keepOnly(faults.kept(records), tape, precedent);
      }
    }
  }

  void keepOnly(Records kept, Tape tape, Shape precedent) {
    records = kept;
    shape = ShapeGatherer.gather(tape, records, origin, precedent, Integer.MAX_VALUE).orElseThrow();
  }

  /** Works out the lines and columns of all that was found. Call this last. */
  void place() {
    origin.place(text, piece.start(), piece.column());
  }

  /** Returns a piece of the same text with only some of its rows, which are yet to be judged. */
  ScannedPiece partWith(Records rows, RecordRequirements ofPart) {
    ScannedPiece part = new ScannedPiece(piece, origin, text, parsed, ofPart);
    part.records = rows;
    part.hasOneLineRecords = hasOneLineRecords;
    for (int row = 0; row < rows.count(); row++) {
      part.sound += rows.continuesRecord(row) ? 0 : 1;
    }
    return part;
  }

  RecordRequirements requirements() {
    return requirements;
  }

  RecordSource sourceOf(Reject reject) {
    Location place = reject.where().location();
    return heldAt
        .apply(reject.where().offset())
        .orElseGet(() -> new RecordSource(place.file(), place.line(), added));
  }

  /** Returns the places of the piece's values. They are right once the piece has been merged. */
  Places places() {
    return new Places(text, piece, origin.firstLine(), hasOneLineRecords);
  }

  PieceEvidence evidence() {
    Counts counts =
        new Counts(
            sound + nulls, broken, faults.rejects.size(), filtered + nulls, records.tombstones());
    boolean last = halted || piece.ending() != Piece.Ending.MORE;
    return new PieceEvidence(
        piece.file(),
        origin,
        shape,
        faults.log,
        counts,
        outline,
        usedPaths,
        records.count(),
        lineBreaks,
        last);
  }

  @Override
  public void record(int token, int start, int end, boolean oneLine) {
    records.add(token, start, end);
    hasOneLineRecords &= oneLine;
    if (oneLine) {
      lineBreaks +=
          start == counted + 1 && text[counted] == '\n' ? 1 : Lines.count(text, counted, start);
      counted = end;
    }
  }

  @Override
  public void topLevel(int start, boolean list) {
    if (!list) {
      outline.bareRecords++;
    } else if (outline.lists.increment()) {
      outline.lists.keep(origin.sight(0, start, ""));
    }
  }

  @Override
  public void leaveOut(List<String> keys) {
    outline.noteLeftOut(
        new FieldPath(keys.stream().<FieldPath.Step>map(FieldPath.Key::new).toList()));
  }

  @Override
  public void reject(List<ParseError> errors, int start, int end) {
    if (passesOverNulls && ParseError.isOfNull(errors)) {
      nulls++;
      return;
    }
    broken++;
    errors.forEach(error -> faults.addBroken(error, start, end));
  }

  @Override
  public void halt(ParseError error, int start) {
    broken++;
    // The error normally stops the reading of this file. The exception is a line that is too long,
    // which was already skipped when the input was split into chunks. Reading then continues with
    // the next piece, which starts after that line.
    halted = piece.ending() != Piece.Ending.MORE || !error.equals(piece.error());
    // The error report must not depend on chunk boundaries. The amount of text after the error does
    // depend on them, so quote the input only up to the error.
    faults.addEndless(error, start, Math.min(piece.limit(), error.offset() + 1), halted);
  }
}
