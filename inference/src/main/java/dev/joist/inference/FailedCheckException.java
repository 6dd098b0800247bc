package dev.joist.inference;

import dev.joist.core.text.Quoting;
import dev.joist.core.text.Words;

/**
 * Thrown by {@link Result#orThrow} when the input has errors. The message describes the first
 * error, and quotes no data value.
 */
public final class FailedCheckException extends JoistException {
  private static final long serialVersionUID = 1L;

  private final transient Result result;

  FailedCheckException(Result result) {
    super(describe(result));
    this.result = result;
  }

  /**
   * Returns the failed result, with all its findings. The result is not serialized with the
   * exception.
   */
  public Result result() {
    return result;
  }

  private static String describe(Result result) {
    int errors = result.count(Severity.ERROR);
    Finding first = result.errors().get(0);
    return Quoting.printable(
        "the input has "
            + Words.count(errors, "error")
            + (errors == 1 ? ": " : ", such as: ")
            + first.dataset().map(name -> name + ": ").orElse("")
            + first.part().map(value -> value + ": ").orElse("")
            + first.locations().stream().findFirst().map(location -> location + ": ").orElse("")
            + first.message()
            + " ["
            + first.rule()
            + "]; "
            + first.fix());
  }
}
