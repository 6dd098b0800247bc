package dev.joist.inference.shape;

import dev.joist.core.tape.NumberText;
import dev.joist.core.tape.Tape;
import dev.joist.inference.Type;
import dev.joist.shaded.tools.jackson.core.io.NumberOutput;
import java.util.Base64;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * The type of a column in another engine's table that holds only some values of one of Joist's
 * types. A field with this mark is declared as that wider type, and each value must also fit the
 * column exactly.
 */
public enum NarrowType implements Declared.Mark {
  INT32(Type.Scalar.INT64),
  FLOAT(Type.Scalar.DOUBLE),
  /** Takes a UUID in its usual spelling, with dashes and in lower case. */
  UUID(Type.Scalar.STRING),
  /** Takes base64 with padding, as {@code joist cat} prints it. */
  BINARY(Type.Scalar.STRING);

  private static final Pattern UUID_TEXT =
      Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

  private final Type.Scalar wider;

  NarrowType(Type.Scalar wider) {
    this.wider = wider;
  }

  /** Returns the mark that a declaration has, if it has one. */
  public static Optional<NarrowType> of(Declared declared) {
    for (Declared.Mark mark : declared.flags()) {
      if (mark instanceof NarrowType narrow) {
        return Optional.of(narrow);
      }
    }
    return Optional.empty();
  }

  /** Returns the declaration of a nullable column of this type. */
  public Declared declared() {
    return Declared.leaf(wider).and(this);
  }

  /**
   * Returns whether a value that fits the wider type would come back unchanged from such a column.
   */
  public boolean holds(Tape tape, int token, NumberText number) {
    return switch (this) {
      case INT32 -> number.longOf(tape, token) == (int) number.longOf(tape, token);
      case FLOAT -> fitsFloat(number.doubleOf(tape, token));
      case UUID -> UUID_TEXT.matcher(tape.text(token)).matches();
      case BINARY -> isBase64(tape.text(token));
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Like a double, a float also holds a number such as 0.1 for which it prints the same digits. */
  private static boolean fitsFloat(double value) {
    float nearest = (float) value;
    return Double.isNaN(value)
        || (double) nearest == value
        || Double.parseDouble(NumberOutput.toString(nearest, true)) == value;
  }

  private static boolean isBase64(String text) {
    try {
      return Base64.getEncoder().encodeToString(Base64.getDecoder().decode(text)).equals(text);
    } catch (IllegalArgumentException notBase64) {
      return false;
    }
  }
}
