package dev.joist.validator.internal.constraint;

import dev.joist.core.tape.NumberText;
import dev.joist.inference.Type;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.Shape;
import dev.joist.inference.shape.Trait;

/** Which numbers a declared type holds exactly. */
public sealed interface Capacity {
  boolean holds(long integer);

  boolean holds(NumberText number);

  /** Returns true if a shape proves that it holds all its numbers, given that they are finite. */
  boolean holdsAll(Shape shape);

  static Capacity of(Declared declared) {
    return declared
        .leaf()
        .accept(
            new Type.Visitor<Capacity>() {
              @Override
              public Capacity scalar(Type.Scalar scalar) {
                return switch (scalar) {
                  case INT64 -> new Longs();
                  case DOUBLE -> new Doubles(declared.has(Declared.Flag.ROUNDED));
                  case BOOLEAN, DATE, LOCAL_TIMESTAMP, TIMESTAMP, STRING, JSON -> new Text();
                };
              }

              @Override
              public Capacity decimal(Type.Decimal decimal) {
                return new Digits(decimal.precision() - decimal.scale(), decimal.scale());
              }

              @Override
              public Capacity list(Type.ListOf list) {
                return new Text();
              }

              @Override
              public Capacity map(Type.MapOf map) {
                return new Text();
              }

              @Override
              public Capacity struct(Type.Struct struct) {
                return new Text();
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

  /** Any that JSON can spell. Whether a number may stand there at all is a matter of its kind. */
  record Text() implements Capacity {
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
