package dev.joist.validator.internal.constraint;

import dev.joist.core.tape.NumberText;
import dev.joist.core.tape.TimeText;
import dev.joist.inference.Type;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.Shape;
import dev.joist.inference.shape.Trait;

/** Which numbers and strings a declared type holds exactly. */
public sealed interface Capacity {
  boolean holds(long integer);

  boolean holds(NumberText number);

  /** Returns true if a shape proves that it holds all its numbers, given that they are finite. */
  boolean holdsAll(Shape shape);

  /** Returns the forms of {@link TimeText} that a string may have. */
  default int timeForms() {
    return TimeForms.ALL;
  }

  static Capacity of(Declared declared) {
    int spelling = TimeText.UNUSUAL | (declared.has(Declared.Flag.NO_SPACE) ? 0 : TimeText.SPACED);
    return declared
        .leaf()
        .accept(
            new Type.Visitor<Capacity>() {
              @Override
              public Capacity scalar(Type.Scalar scalar) {
                return switch (scalar) {
                  case INT64 -> new Longs();
                  case DOUBLE -> new Doubles(declared.has(Declared.Flag.ROUNDED));
                  case DATE -> new Text(TimeText.DATE);
                  case LOCAL_TIMESTAMP -> new Text(TimeText.LOCAL | spelling);
                  case TIMESTAMP -> new Text(TimeText.UTC | TimeText.OFFSET | spelling);
                  case BOOLEAN, STRING, JSON -> new Text(TimeForms.ALL);
                };
              }

              @Override
              public Capacity decimal(Type.Decimal decimal) {
                return new Digits(decimal.precision() - decimal.scale(), decimal.scale());
              }

              @Override
              public Capacity list(Type.ListOf list) {
                return new Text(TimeForms.ALL);
              }

              @Override
              public Capacity map(Type.MapOf map) {
                return new Text(TimeForms.ALL);
              }

              @Override
              public Capacity struct(Type.Struct struct) {
                return new Text(TimeForms.ALL);
              }
            });
  }

  /** Whole numbers of 64 bits. */
  record Longs() implements Capacity {
    private static final int MOST_DIGITS = 19;

    @Override
    public boolean holds(long integer) {
      return true;
    }

    @Override
    public boolean holds(NumberText number) {
      return number.integerDigits() <= MOST_DIGITS
          && number.toDecimal().toBigInteger().bitLength() < Long.SIZE;
    }

    @Override
    public boolean holdsAll(Shape shape) {
      return shape.count(Trait.FRACTION) + shape.count(Trait.BEYOND_INT64) == 0;
    }
  }

  /** What a double gives back as it was written or, if it may be {@code rounded}, nearly so. */
  record Doubles(boolean rounded) implements Capacity {
    @Override
    public boolean holds(long integer) {
      return rounded || NumberText.fitsDouble(integer);
    }

    @Override
    public boolean holds(NumberText number) {
      return number.fitsDouble() || (rounded && Double.isFinite(number.toDouble()));
    }

    @Override
    public boolean holdsAll(Shape shape) {
      return shape.count(Trait.BEYOND_DOUBLE) == 0;
    }
  }

  /** So many digits before the point, and after it. */
  record Digits(int integerDigits, int scale) implements Capacity {
    @Override
    public boolean holds(long integer) {
      return NumberText.digitsOf(integer) <= integerDigits;
    }

    @Override
    public boolean holds(NumberText number) {
      return number.isFinite()
          && number.scale() <= scale
          && number.integerDigits() <= integerDigits;
    }

    @Override
    public boolean holdsAll(Shape shape) {
      return shape.scale() <= scale && shape.integerDigits() <= integerDigits;
    }
  }

  /**
   * Strings of some forms, and any number that JSON can spell. Whether either may stand there at
   * all is a matter of its kind.
   */
  record Text(int timeForms) implements Capacity {
    @Override
    public boolean holds(long integer) {
      return true;
    }

    @Override
    public boolean holds(NumberText number) {
      return number.isFinite();
    }

    @Override
    public boolean holdsAll(Shape shape) {
      return true;
    }
  }
}
