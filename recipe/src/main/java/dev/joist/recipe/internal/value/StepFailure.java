package dev.joist.recipe.internal.value;

import org.jspecify.annotations.Nullable;

/** A step cannot be done on one record. The message quotes no data value. */
public final class StepFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient @Nullable Value culprit;

  public StepFailure(String cause) {
    this(cause, null);
  }

  /** Creates a failure that can point at a value of the input. */
  public StepFailure(String cause, @Nullable Value culprit) {
    super(cause, null, false, false);
    this.culprit = culprit;
  }

  /** Returns the token to point at. */
  public int token(int record) {
    return culprit instanceof Held held ? held.token() : record;
  }
}
