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
   * Creates a failure caused by the value {@code culprit}. If that value is unchanged from the
   * input, the error message points at its position in the input.
   */
  public StepFailure(String cause, @Nullable Value culprit) {
    super(cause, null, false, false);
    this.culprit = culprit;
  }

  /**
   * Returns the index of the JSON token that the error message should point at. If the value that
   * caused this failure is unchanged from the input, that is the value's own token. Otherwise it is
   * {@code record}, the index of the record's first token.
   */
  public int token(int record) {
    return culprit instanceof TapeValue held ? held.token() : record;
  }
}
