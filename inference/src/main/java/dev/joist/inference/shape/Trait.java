package dev.joist.inference.shape;

import dev.joist.core.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Shape} tallies. Each value of the input has one trait that has a kind, and any of
 * the rest.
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
  /** A number that its double does not give back. */
  BEYOND_DOUBLE(null),
  /** NaN or an infinity. */
  NOT_FINITE(null),
  /** No value, but the place of one that was rescued. */
  HOLE(null);

  static final List<Trait> ALL = List.of(values());

  private final @Nullable Kind kind;

  Trait(@Nullable Kind kind) {
    this.kind = kind;
  }

  boolean is(Kind kind) {
    return this.kind == kind;
  }
}
