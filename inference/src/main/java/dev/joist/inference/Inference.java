package dev.joist.inference;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.joist.inference.rule.CoreRules;
import dev.joist.inference.rule.Judge;
import dev.joist.inference.rule.RejectLimit;
import dev.joist.inference.scan.Allowance;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.Scan;
import dev.joist.inference.scan.ScanOptions;
import dev.joist.inference.typing.Typing;
import java.util.OptionalDouble;

/**
 * Finds the schema of JSON input by reading every record, not a sample.
 *
 * <p>Inference reports errors for broken records, fields with mixed types, nested lists and fields
 * that are mostly null. For more rules, or to downgrade chosen errors to warnings, use the
 * validator module.
 */
public final class Inference {
  private Inference() {}

  /**
   * Reads all the input, on every core, and returns its schema and findings.
   *
   * @throws JoistException if the input cannot be read
   */
  @CheckReturnValue
  public static Result infer(Input input) {
    Judge judge =
        new Judge(
            Typing.DEFAULT,
            CoreRules.all(OptionalDouble.empty()),
            Allowance.NONE,
            RejectLimit.NONE,
            Caller.JAVA);
    return judge.judge(
        Scan.all(Feed.of(input), ScanOptions.DEFAULT, Runtime.getRuntime().availableProcessors()));
  }
}
