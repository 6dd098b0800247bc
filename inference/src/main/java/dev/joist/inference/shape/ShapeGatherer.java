package dev.joist.inference.shape;

import dev.joist.core.tape.JsonText;
import dev.joist.core.tape.NumberText;
import dev.joist.core.tape.Records;
import dev.joist.core.tape.Slot;
import dev.joist.core.tape.Tape;
import dev.joist.core.tape.TimeSpellings;
import dev.joist.core.tape.TimeText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Builds the {@link Shape} (statistics by path) of some records, in one pass over their tokens on
 * the {@link Tape}.
 *
 * <p>Most tokens change nothing in the statistics except a count, so they take a fast path: one
 * increment, with no unpredictable branch. For this purpose, tokens with the same path ({@link
 * Slot}) and token type form a <em>class</em>. The first five tokens of a class are examined in
 * full, because findings show five example locations. The class is then <em>settled</em>, and its
 * later tokens can take the fast path.
 */
public final class ShapeGatherer {
  /** 2^53. A double holds every integer of a smaller magnitude exactly. */
  private static final long EXACT_DOUBLE_LIMIT = 1L << 53;

  /**
   * Bounds the memory of the gatherers that work at once, since each has arrays for all classes of
   * the tape.
   */
  private static final int MOST_CLASSES_AT_ONCE = 1 << 18;

  private final Tape tape;
  private final Origin origin;
  private final Shape root;
  private final NumberText number = new NumberText();
  private final TimeText time = new TimeText();
  private final TimeSpellings spellings = new TimeSpellings();

  /**
   * The statistics of each path, indexed by {@link Slot} id. An element is filled in when the
   * path's first token is seen.
   */
  private final @Nullable Shape[] bySlot;

  /**
   * The statistics that earlier records had at each path, indexed by {@link Slot} id. An element is
   * null if the earlier records lack the path.
   */
  private final @Nullable Shape[] precedents;

  /**
   * The fast-path threshold of each token class (path and token type). A token is counted without
   * being examined if the magnitude of its {@link Tape#integer} is below the threshold. Each
   * threshold starts at 0, which disables the fast path, and is raised only after the class has
   * five example locations.
   */
  private final long[] bounds;

  /**
   * A second fast path, for fractions and for strings that may be times, which {@link #bounds}
   * cannot handle. Once such a token class is settled, its element holds the statistics of its
   * path. {@link #isUsual} compares each later token with those statistics, and a token that adds
   * nothing new is only counted.
   */
  private final @Nullable Shape[] usual;

  /** For each token class, how many tokens were counted without being examined. */
  private final int[] counted;

  /** One token of each settled class. */
  private final List<Integer> settled = new ArrayList<>();

  private int paths;
  private int added;

  private ShapeGatherer(Tape tape, Origin origin, Shape precedent) {
    root = Shape.ofRecords(precedent.declared());
    precedents = new Shape[tape.slots().count()];
    precedents[tape.slots().record().id()] = precedent;
    this.tape = tape;
    this.origin = origin;
    bySlot = new Shape[tape.slots().count()];
    bounds = new long[tape.classes()];
    usual = new Shape[tape.classes()];
    counted = new int[tape.classes()];
  }

  /**
   * Returns the shape of the records, or empty as soon as it has more than {@code mostPaths} paths.
   *
   * @param precedent the shape of earlier records, into which the result will be merged. Where the
   *     precedent already has five example locations, no more are recorded
   */
  public static Optional<Shape> gather(
      Tape tape, Records records, Origin origin, Shape precedent, int mostPaths) {
    ShapeGatherer gatherer = new ShapeGatherer(tape, origin, precedent);
    while (gatherer.added < records.count()) {
      if (!gatherer.addNext(records, mostPaths)) {
        return Optional.empty();
      }
    }
    return Optional.of(gatherer.finish(records));
  }

  /**
   * Like {@link #gather}, for several lists of records that lie mixed on one tape. The tape is read
   * in order. One list after another would fetch nearly every record from main memory, and take
   * over twice as long.
   *
   * @param turns for each record in the order of the tape, the index of its list, or -1
   */
  public static Optional<List<Shape>> gatherEach(
      Tape tape,
      List<Records> lists,
      int[] turns,
      Origin origin,
      List<Shape> precedents,
      int mostPaths) {
    List<Shape> shapes = new ArrayList<>();
    int atOnce = Math.max(1, MOST_CLASSES_AT_ONCE / tape.classes());
    for (int first = 0; first < lists.size(); first += atOnce) {
      ShapeGatherer[] gatherers =
          precedents.stream()
              .skip(first)
              .limit(atOnce)
              .map(precedent -> new ShapeGatherer(tape, origin, precedent))
              .toArray(ShapeGatherer[]::new);
      for (int list : turns) {
        if (list >= first
            && list < first + gatherers.length
            && !gatherers[list - first].addNext(lists.get(list), mostPaths)) {
          return Optional.empty();
        }
      }
      for (int i = 0; i < gatherers.length; i++) {
        shapes.add(gatherers[i].finish(lists.get(first + i)));
      }
    }
    return Optional.of(shapes);
  }

  /** Adds the next record, if there is one. Returns false if there are now too many paths. */
  private boolean addNext(Records records, int mostPaths) {
    if (added < records.count()) {
      addRecord(added, records.token(added));
      added++;
    }
    return paths <= mostPaths;
  }

  private Shape finish(Records records) {
    for (int record = 0; tape.hasLabels() && record < records.count(); record++) {
      addLabels(records.token(record));
    }
    for (int token : settled) {
      addCounted(token);
    }
    return root;
  }

  private void addRecord(int record, int first) {
    int end = tape.next(first);
    for (int token = countSettled(first, end); token < end; token = countSettled(token + 1, end)) {
      int tokenClass = tape.classOf(token);
      Shape known = usual[tokenClass];
      if (known != null && isUsual(known, token)) {
        counted[tokenClass]++;
      } else {
        examine(record, token);
      }
    }
  }

  /**
   * Returns whether a token can be counted without otherwise updating its path's statistics. A
   * string qualifies if it is a time in a format already seen. A fraction qualifies if it has no
   * more digits than earlier numbers had.
   */
  private boolean isUsual(Shape shape, int token) {
    if (tape.tag(token) == Tape.NUMBER) {
      return NumberText.isPlainWithin(tape, token, shape.integerDigits, shape.scale);
    }
    int form = time.read(tape, token);
    return form != TimeText.TEXT && (form & ~shape.timeForms) == 0;
  }

  /**
   * Counts tokens on the fast path, and returns the first token that needs a closer look, or {@code
   * end}. This hot loop is a separate method with no calls that the JIT cannot inline, so that its
   * variables stay in registers.
   */
  private int countSettled(int token, int end) {
    for (; token < end; token++) {
      int tokenClass = tape.classOf(token);
      long value = tape.integer(token);
      if ((value ^ (value >> (Long.SIZE - 1))) >= bounds[tokenClass]) {
        break;
      }
      counted[tokenClass]++;
    }
    return token;
  }

  private void addLabels(int first) {
    for (int token = first, end = tape.next(first); token < end; token++) {
      if (tape.labelOf(token) instanceof TypeLabel label) {
        bind(tape.slot(token)).noteCast(label.type());
      }
    }
  }

  private void examine(int record, int token) {
    Shape shape = bind(tape.slot(token));
    int tag = tape.tag(token);
    // A value that does not fit its column can be moved to a catch-all rescue column. That leaves a
    // placeholder null, called a hole, which must not be counted as a real null. The fast path in
    // countSettled never takes a hole, because its Tape.integer exceeds every threshold in bounds.
    if (tape.isHole(token)) {
      count(shape, Trait.HOLE, record, token);
      return;
    }
    Trait trait = tag == Tape.NUMBER ? examineNumber(shape, record, token) : traitOf(tag);
    boolean sighted = count(shape, trait, record, token);
    long bound = tag == Tape.INTEGER ? examineInteger(shape, record, token) : Long.MAX_VALUE;
    boolean mayBeTime =
        tag == Tape.STRING && ((shape.timeForms & TimeText.TEXT) == 0 || shape.timeSpellings != 0);
    if (mayBeTime) {
      examineString(shape, token);
    }
    int tokenClass = tape.classOf(token);
    if (sighted || (tag == Tape.NUMBER && trait != Trait.FRACTION)) {
      return;
    }
    if (bounds[tokenClass] == 0 && usual[tokenClass] == null) {
      settled.add(token);
    }
    if (mayBeTime || tag == Tape.NUMBER) {
      usual[tokenClass] = shape;
    } else {
      bounds[tokenClass] = bound;
    }
  }

  private void examineString(Shape shape, int token) {
    int form = time.read(tape, token);
    shape.timeForms |= form;
    shape.timeSpellings =
        form == TimeText.TEXT ? spellings.keep(shape.timeSpellings, tape, token) : 0;
  }

  /**
   * Updates a path's statistics with an integer token, and returns the new fast-path threshold. A
   * later integer of smaller magnitude only needs counting, because it has no more digits than
   * already seen and fits a double exactly.
   */
  private long examineInteger(Shape shape, int record, int token) {
    long value = tape.integer(token);
    shape.integerDigits = Math.max(shape.integerDigits, NumberText.digitsOf(value));
    if (!NumberText.fitsDouble(value)) {
      count(shape, Trait.BEYOND_DOUBLE, record, token);
    }
    // To avoid a branch, countSettled approximates the magnitude of a negative number by its one's
    // complement, which is too small by one. Subtract one from the threshold to compensate.
    return Math.max(
        1, Math.min(EXACT_DOUBLE_LIMIT, NumberText.powerOfTen(shape.integerDigits)) - 1);
  }

  private Trait examineNumber(Shape shape, int record, int token) {

    number.read(tape, token);
    if (!number.isFinite()) {
      count(shape, Trait.NOT_FINITE, record, token);
      return Trait.FRACTION;
    }
    shape.integerDigits = Math.max(shape.integerDigits, number.integerDigits());
    shape.scale = Math.max(shape.scale, number.scale());
    if (number.isIntegerLiteral() && !number.isZero()) {
      count(shape, Trait.BEYOND_INT64, record, token);
    }
    if (!number.fitsDouble()) {
      count(shape, Trait.BEYOND_DOUBLE, record, token);
    }
    return number.isIntegerLiteral() ? Trait.INTEGER : Trait.FRACTION;
  }

  /**
   * Counts the token under a trait. Returns whether the token was among the first five with that
   * trait, and so had its location recorded.
   */
  private boolean count(Shape shape, Trait trait, int record, int token) {
    Tally tally = shape.growingTally(trait);
    boolean amongFirst = tally.increment() && !wasSighted(tape.slotId(token), trait);
    if (amongFirst) {
      tally.keep(origin.sight(record, tape.offset(token), JsonText.excerpt(tape, token)));
    }
    return amongFirst;
  }

  private boolean wasSighted(int slot, Trait trait) {
    Shape earlier = precedents[slot];
    return earlier != null && earlier.count(trait) >= Tally.SIGHTINGS_KEPT;
  }

  private void addCounted(int token) {
    bind(tape.slot(token))
        .growingTally(traitOf(tape.tag(token)))
        .addUnsighted(counted[tape.classOf(token)]);
  }

  private static Trait traitOf(int tag) {
    return switch (tag) {
      case Tape.NULL -> Trait.NULL;
      case Tape.FALSE, Tape.TRUE -> Trait.BOOLEAN;
      case Tape.STRING -> Trait.STRING;
      case Tape.OBJECT -> Trait.OBJECT;
      case Tape.LIST -> Trait.LIST;
      case Tape.NUMBER -> Trait.FRACTION;
      default -> Trait.INTEGER;
    };
  }

  private Shape bind(Slot slot) {
    Shape shape = bySlot[slot.id()];
    return shape != null ? shape : find(slot);
  }

  private Shape find(Slot slot) {
    Shape shape = root;
    if (slot.isMember()) {
      Shape object = bind(slot.parent());
      boolean wasFolded = object.isFolded();
      shape = object.growingMember(slot.name());
      if (object.isFolded() != wasFolded) {
        // The object now has too many keys, so it merged the shapes of all its keys into one. The
        // shapes that bySlot caches for the paths below the object are stale.
        Arrays.fill(bySlot, null);
      }
    } else if (!slot.isRecord()) {
      shape = bind(slot.parent()).growingElement();
    }
    bySlot[slot.id()] = shape;
    Shape above = slot.isRecord() ? null : precedents[slot.parent().id()];
    Shape earlier =
        above == null
            ? null
            : slot.isMember() ? above.findMember(slot.name()) : above.findElement();
    if (earlier != null) {
      precedents[slot.id()] = earlier;
      shape.timeSpellings &= earlier.timeSpellings;
    }
    paths += shape.isEmpty() ? 1 : 0;
    return shape;
  }
}
