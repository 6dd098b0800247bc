package dev.joist.inference.rule;

import dev.joist.inference.Inference;
import dev.joist.inference.Input;
import dev.joist.inference.Result;
import dev.joist.inference.scan.Allowance;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.Scan;
import dev.joist.inference.scan.ScanOptions;
import dev.joist.inference.typing.Typing;
import java.util.OptionalDouble;

/** Scans an input, and judges it by the {@link CoreRules}. */
public final class CoreInference extends Inference {
  @Override
  protected Result run(Input input) {
    Judge judge =
        new Judge(
            Typing.DEFAULT,
            CoreRules.all(OptionalDouble.empty()),
            Allowance.NONE,
            RejectLimit.NONE);
    return judge.judge(
        Scan.all(Feed.of(input), ScanOptions.DEFAULT, Runtime.getRuntime().availableProcessors()));
  }
}
