package dev.joist.inference.scan;

import dev.joist.core.tape.Bytes;
import dev.joist.core.tape.JsonText;
import dev.joist.core.tape.Records;
import dev.joist.core.tape.Tape;
import dev.joist.core.text.Option;
import dev.joist.inference.shape.Shape;
import dev.joist.inference.shape.ShapeGatherer;
import dev.joist.inference.shape.Sighting;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Divides the rows of one {@link ScannedPiece} by the value of a field, and judges each part's rows
 * as a piece of their own.
 */
final class PieceParts {
  private static final int RECENT_VALUES = 1 << 8;

  /** The rows of one value, and where the first of them has it. */
  record Part(int index, SplitValue value, Records rows, int firstRow, int firstToken) {}

  /**
   * The parts in the order of their first rows. There are at most one more than a whole input may
   * have.
   */
  final Map<SplitValue, Part> all = new LinkedHashMap<>();

  /** The first place of each value that was not known when the piece was scanned. */
  final Map<SplitValue, Sighting> sightings = new HashMap<>();

  final Map<SplitValue, ScannedPiece> judged = new LinkedHashMap<>();

  private final ScannedPiece whole;
  private final Tape tape;
  private final SplitBy splitBy;
  private final Fault fault;

  /** Parts by the hash of their string, so that most rows find theirs without decoding it. */
  private final @Nullable Part[] recent = new Part[RECENT_VALUES];

  private boolean hasRecordInSeveralParts;

  PieceParts(ScannedPiece whole, Tape tape, SplitBy splitBy) {
    this.whole = whole;
    this.tape = tape;
    this.splitBy = splitBy;
    fault = Fault.strict(SplitBy.DOC, splitBy.field(), SplitBy.DOC.remedy());
  }

  /**
   * Moves the piece's rows into their parts. Returns false if a part has more than {@code
   * mostPaths} distinct paths.
   *
   * @param precedents gives a part's statistics so far; null for a part that has none yet
   */
  boolean divide(Function<SplitValue, @Nullable Shape> precedents, int mostPaths)
      throws IOException {
    int[] turns = sortRows();
    List<Shape> usual = new ArrayList<>();
    for (Part part : all.values()) {
      Shape precedent = precedents.apply(part.value);
      if (precedent == null) {
        sightings.put(
            part.value,
            whole.origin.sight(
                part.firstRow,
                tape.offset(part.firstToken),
                JsonText.excerpt(tape, part.firstToken)));
      }
      RecordRequirements requirements = splitBy.requirementsOf(part.value).orElse(null);
      // Once there are too many parts the run fails, and the rest need not be judged.
      if (requirements != null && judged.size() == part.index) {
        ScannedPiece piece =
            whole.partWith(
                whole.faults.rejects.isEmpty() ? part.rows : whole.faults.kept(part.rows),
                requirements);
        usual.add(precedent == null ? Shape.ofRecords(requirements.declared()) : precedent);
        judged.put(part.value, piece);
      }
    }
    List<ScannedPiece> pieces = List.copyOf(judged.values());
    Optional<List<Shape>> shapes =
        ShapeGatherer.gatherEach(
            tape,
            pieces.stream().map(piece -> piece.records).toList(),
            turns,
            whole.origin,
            usual,
            mostPaths);
    if (shapes.isEmpty()) {
      return false;
    }
    for (int i = 0; i < pieces.size(); i++) {
      pieces.get(i).check(tape, shapes.get().get(i), usual.get(i));
      whole.faults.takeOver(pieces.get(i).faults);
    }
    // A record is set aside whole, so its rows in the other parts go too.
    if (hasRecordInSeveralParts && !whole.faults.rejects.isEmpty()) {
      for (int i = 0; i < pieces.size(); i++) {
        pieces.get(i).keepOnly(whole.faults.kept(pieces.get(i).records), tape, usual.get(i));
      }
    }
    return true;
  }

  /** Returns the index of each row's part, or -1 for a row that has none. */
  private int[] sortRows() {
    Records rows = whole.records;
    FaultSink faults = whole.faults.sinkFor(tape, rows);
    int[] turns = new int[rows.count()];
    Part previous = null;
    for (int row = 0; row < rows.count(); row++) {
      int token = SplitBy.find(tape, rows.token(row), splitBy.field());
      Part part = null;
      if (!SplitBy.isScalar(tape, token)) {
        faults.add(
            fault,
            row,
            token < 0 ? rows.token(row) : token,
            () ->
                splitBy.field()
                    + " is "
                    + (token < 0 ? "absent" : tape.kind(token).phrase())
                    + ", so the row is in no part");
      } else {
        part = partOf(row, token, faults);
      }
      turns[row] = part == null ? -1 : part.index;
      if (part != null) {
        part.rows.add(rows, row);

        if (rows.continuesRecord(row) && previous != null && previous.index != part.index) {
          hasRecordInSeveralParts = true;
          if (splitBy.keepsRecordsWhole()) {
            faults.add(
                Fault.strict(SplitBy.DOC, splitBy.field(), "split by a field of the parent"),
                row,
                token,
                () ->
                    splitBy.field()
                        + " differs between the rows of one record, which "
                        + Option.PARENT_KEY
                        + " replaces together");
          }
        }
        previous = part;
      }
    }
    return turns;
  }

  /** Returns null if the value can have no part. */
  private @Nullable Part partOf(int row, int token, FaultSink faults) {
    boolean isString = tape.tag(token) == Tape.STRING;
    int slot =
        isString
            ? Bytes.hash(tape.textArray(token), tape.textStart(token), tape.textLength(token), 0)
                & (RECENT_VALUES - 1)
            : 0;
    Part part = recent[slot];
    if (isString && part != null && hasSameText(part.firstToken, token)) {
      return part;
    }
    SplitValue value = SplitValue.of(tape, token);
    part = all.get(value);
    if (part == null) {
      Optional<String> cause = SplitBy.faultOf(value);
      cause.ifPresent(
          what ->
              faults.add(
                  fault,
                  row,
                  token,
                  () -> splitBy.field() + " " + what + ", so the row is in no part"));
      if (cause.isPresent() || all.size() > SplitBy.MOST_PARTS) {
        return null;
      }
      part = new Part(all.size(), value, new Records(), row, token);
      all.put(value, part);
    }
    recent[slot] = isString ? part : recent[slot];
    return part;
  }

  private boolean hasSameText(int one, int other) {
    return tape.textLength(one) == tape.textLength(other)
        && Bytes.equal(
            tape.textArray(one),
            tape.textStart(one),
            tape.textArray(other),
            tape.textStart(other),
            tape.textLength(one));
  }
}
