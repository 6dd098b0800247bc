package dev.joist.inference.shape;

import dev.joist.core.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A property of values that a {@link Shape} counts. The traits from {@link #NULL} to {@link #LIST}
 * are mutually exclusive, and each value has exactly one of them. A number may have further traits,
 * such as {@link #BEYOND_DOUBLE}.
 */
public enum Trait {
  NULL(Kind.NULL),
  BOOLEAN(Kind.BOOLEAN),
  /** A number written without a fraction or exponent. */
  INTEGER(Kind.NUMBER),
  /** Any other number. */
  FRACTION(Kind.NUMBER),
  STRING(Kind.STRING),
  OBJECT(Kind.OBJECT),
  LIST(Kind.LIST),
  /** An integer that 64 bits do not hold. */
  BEYOND_INT64(null),
  /** A number that would change if it were stored as a double. */
  BEYOND_DOUBLE(null),
  /** NaN or an infinity. */
  NOT_FINITE(null),
  /**
   * Not a value, but the gap left where a value was moved to the rescue column, which holds the
   * values that fit no other column.
   */
  HOLE(null);

  static final List<Trait> ALL = List.of(values());

  private final @Nullable Kind kind;

  Trait(@Nullable Kind kind) {
    this.kind = kind;
  }

  boolean is(Kind kind) {
    return this.kind == kind;
  }

  boolean isOfAKind() {
    return kind != null;
  }
}
