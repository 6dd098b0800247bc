package dev.joist.inference;

import dev.joist.inference.spi.rule.Allowance;
import dev.joist.inference.spi.rule.CoreRules;
import dev.joist.inference.spi.rule.Judge;
import dev.joist.inference.spi.rule.RejectLimit;
import dev.joist.inference.spi.rule.Rule;
import dev.joist.inference.spi.scan.Scan;
import dev.joist.inference.spi.scan.ScanOptions;
import dev.joist.inference.spi.scan.Workers;
import dev.joist.inference.spi.schema.Typing;
import java.util.List;
import java.util.OptionalDouble;

/**
 * Finds the schema of JSON input from every record.
 *
 * <p>It rejects broken records, and fields that have no single type, lie in nested lists or are
 * mostly null. For the other rules, profiles and allowances, use the validator module.
 */
public final class Inference {
  private Inference() {}

  /**
   * Reads all the input, on every core.
   *
   * @throws JoistException if the input cannot be read
   */
  public static Result infer(Input input) {
    try (Workers workers = new Workers(Runtime.getRuntime().availableProcessors());
        Scan scan = new Scan(input.resolve(), ScanOptions.DEFAULT, workers)) {
      List<Rule> rules = CoreRules.all(OptionalDouble.empty());
      return new Judge(Typing.DEFAULT, rules, Allowance.NONE, RejectLimit.NONE)
          .judge(scan.finish());
    }
  }
}
