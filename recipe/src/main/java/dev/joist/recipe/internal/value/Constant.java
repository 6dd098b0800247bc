package dev.joist.recipe.internal.value;

import dev.joist.core.Kind;

/** Null, true or false. */
public enum Constant implements Value {
  NULL,
  FALSE,
  TRUE;

  @Override
  public Kind kind() {
    return this == NULL ? Kind.NULL : Kind.BOOLEAN;
  }
}
