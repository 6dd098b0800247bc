package dev.joist.recipe.internal.value;

import org.jspecify.annotations.Nullable;

/** Thrown when a recipe step fails on one record. The message never quotes a data value. */
public final class StepFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient @Nullable Value culprit;

  public StepFailure(String cause) {
    this(cause, null);
  }

  /**
   * Creates a failure that is reported at {@code culprit}, if that value comes straight from the
   * input.
   */
  public StepFailure(String cause, @Nullable Value culprit) {
    super(cause, null, false, false);
    this.culprit = culprit;
  }

  /**
   * Returns the parsed token at which to report the failure: the offending value's if that value
   * comes straight from the input, or else {@code record}, the record's first token.
   */
  public int token(int record) {
    return culprit instanceof TapeValue held ? held.token() : record;
  }
}
