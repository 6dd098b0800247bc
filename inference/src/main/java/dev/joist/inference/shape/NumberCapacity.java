package dev.joist.inference.shape;

import dev.joist.core.tape.NumberText;
import dev.joist.inference.Type;

/**
 * Says which numbers a declared type can store exactly. Whether the field may hold a number at all
 * is decided separately, by {@link Declared#kinds}.
 *
 * @param integerDigits for a decimal, the most digits before the point
 * @param scale for a decimal, the most digits after the point
 */
public record NumberCapacity(Numbers numbers, int integerDigits, int scale) {
  private static final int LONG_DIGITS = 19;
  private static final NumberCapacity ANY = number(Numbers.TEXT);

  /** How the declared type stores numbers. */
  public enum Numbers {
    LONG,
    DOUBLE,
    ROUNDED_DOUBLE,
    DECIMAL,
    TEXT
  }

  public static NumberCapacity of(Declared declared) {

    return declared
        .leaf()
        .accept(
            new Type.Visitor<NumberCapacity>() {
              @Override
              public NumberCapacity scalar(Type.Scalar scalar) {
                return switch (scalar) {
                  case INT64 -> number(Numbers.LONG);
                  case DOUBLE ->
                      number(
                          declared.has(Declared.Flag.ROUNDED)
                              ? Numbers.ROUNDED_DOUBLE
                              : Numbers.DOUBLE);
                  case BOOLEAN,
                      DATE,
                      LOCAL_TIMESTAMP,
                      TIMESTAMP,
                      LOCAL_TIMESTAMP_NANOS,
                      TIMESTAMP_NANOS,
                      STRING,
                      JSON ->
                      ANY;
                };
              }

              @Override
              public NumberCapacity decimal(Type.Decimal decimal) {
                return new NumberCapacity(
                    Numbers.DECIMAL, decimal.precision() - decimal.scale(), decimal.scale());
              }

              @Override
              public NumberCapacity list(Type.ListOf list) {
                return ANY;
              }

              @Override
              public NumberCapacity map(Type.MapOf map) {
                return ANY;
              }

              @Override
              public NumberCapacity struct(Type.Struct struct) {
                return ANY;
              }
            });
  }

  public boolean holds(long integer) {
    return switch (numbers) {
      case LONG, ROUNDED_DOUBLE, TEXT -> true;
      case DOUBLE -> NumberText.fitsDouble(integer);
      case DECIMAL -> NumberText.digitsOf(integer) <= integerDigits;
    };
  }

  public boolean holds(NumberText number) {
    return switch (numbers) {
      case LONG ->
          number.integerDigits() <= LONG_DIGITS
              && number.toDecimal().toBigInteger().bitLength() < Long.SIZE;
      case DOUBLE -> number.fitsDouble();
      case ROUNDED_DOUBLE -> number.fitsDouble() || Double.isFinite(number.toDouble());
      case DECIMAL ->
          number.isFinite() && number.scale() <= scale && number.integerDigits() <= integerDigits;
      case TEXT -> number.isFinite();
    };
  }

  /**
   * Returns true if a field's statistics ({@link Shape}) prove that the declared type can store all
   * the field's numbers. The caller must check separately for NaN and Infinity.
   */
  public boolean holdsAll(Shape shape) {
    return switch (numbers) {
      case LONG -> shape.count(Trait.FRACTION) + shape.count(Trait.BEYOND_INT64) == 0;
      case DOUBLE, ROUNDED_DOUBLE -> shape.count(Trait.BEYOND_DOUBLE) == 0;
      case DECIMAL -> shape.scale() <= scale && shape.integerDigits() <= integerDigits;
      case TEXT -> true;
    };
  }

  private static NumberCapacity number(Numbers numbers) {
    return new NumberCapacity(numbers, 0, 0);
  }
}
