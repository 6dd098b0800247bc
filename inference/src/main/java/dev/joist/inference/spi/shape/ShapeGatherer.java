package dev.joist.inference.spi.shape;

import dev.joist.inference.spi.tape.JsonText;
import dev.joist.inference.spi.tape.NumberText;
import dev.joist.inference.spi.tape.Records;
import dev.joist.inference.spi.tape.Slot;
import dev.joist.inference.spi.tape.Tape;
import dev.joist.inference.spi.tape.TimeText;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds the {@link Shape} of some records, in one flat pass over their tokens. */
public final class ShapeGatherer {
  private final Tape tape;
  private final Origin origin;
  private final Shape root = Shape.ofRecords();
  private final NumberText number = new NumberText();
  private final TimeText time = new TimeText();

  /** The shape of each slot, found when its first token comes. */
  private final @Nullable Shape[] bySlot;

  private int record;

  private ShapeGatherer(Tape tape, Origin origin) {
    this.tape = tape;
    this.origin = origin;
    bySlot = new Shape[tape.slots().count()];
  }

  public static Shape gather(Tape tape, Records records, Origin origin) {
    ShapeGatherer gatherer = new ShapeGatherer(tape, origin);
    for (int record = 0; record < records.count(); record++) {
      gatherer.record = record;
      gatherer.addRecord(records.token(record));
    }
    return gatherer.root;
  }

  private void addRecord(int first) {
    for (int token = first, end = tape.next(first); token < end; token++) {
      Shape shape = bySlot[tape.slotId(token)];
      if (shape == null) {
        shape = bind(tape.slot(token));
      }
      switch (tape.tag(token)) {
        case Tape.STRING -> addString(shape, token);
        case Tape.INTEGER -> addInteger(shape, token);
        case Tape.NUMBER -> addNumber(shape, token);
        case Tape.OBJECT -> count(shape, Trait.OBJECT, token);
        case Tape.LIST -> count(shape, Trait.LIST, token);
        case Tape.NULL -> count(shape, Trait.NULL, token);
        default -> count(shape, Trait.BOOLEAN, token);
      }
    }
  }

  private void addString(Shape shape, int token) {
    count(shape, Trait.STRING, token);
    if ((shape.timeForms & TimeText.TEXT) == 0) {
      shape.timeForms |= time.read(tape, token);
    }
  }

  private void addInteger(Shape shape, int token) {
    long value = tape.integer(token);
    count(shape, Trait.INTEGER, token);
    // The least long has no magnitude, but as many digits as the greatest.
    shape.largestInteger =
        Math.max(shape.largestInteger, Math.abs(Math.max(value, -Long.MAX_VALUE)));
    if (!NumberText.fitsDouble(value)) {
      count(shape, Trait.BEYOND_DOUBLE, token);
    }
  }

  private void addNumber(Shape shape, int token) {
    number.read(tape, token);
    count(shape, number.isIntegerLiteral() ? Trait.INTEGER : Trait.FRACTION, token);
    if (!number.isFinite()) {
      count(shape, Trait.NOT_FINITE, token);
      return;
    }
    shape.integerDigits = Math.max(shape.integerDigits, number.integerDigits());
    shape.scale = Math.max(shape.scale, number.scale());
    if (number.isIntegerLiteral() && !number.isZero()) {
      count(shape, Trait.BEYOND_INT64, token);
    }
    if (!number.fitsDouble()) {
      count(shape, Trait.BEYOND_DOUBLE, token);
    }
  }

  private void count(Shape shape, Trait trait, int token) {
    Tally tally = shape.growingTally(trait);
    if (tally.increment()) {
      sight(tally, token);
    }
  }

  private void sight(Tally tally, int token) {
    tally.keep(origin.sight(record, tape.offset(token), JsonText.excerpt(tape, token)));
  }

  private Shape bind(Slot slot) {
    Shape shape = bySlot[slot.id()];
    if (shape != null) {
      return shape;
    }
    if (slot.isRecord()) {
      shape = root;
    } else if (slot.isMember()) {
      Shape object = bind(slot.parent());
      boolean wasFolded = object.isFolded();
      shape = object.growingMember(slot.name());
      if (object.isFolded() != wasFolded) {
        // Folding left behind the shapes that slots below this object were bound to.
        Arrays.fill(bySlot, null);
      }
    } else {
      shape = bind(slot.parent()).growingElement();
    }
    bySlot[slot.id()] = shape;
    return shape;
  }
}
