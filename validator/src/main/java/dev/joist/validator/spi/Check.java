package dev.joist.validator.spi;

import dev.joist.inference.Result;
import dev.joist.inference.spi.rule.Judge;
import dev.joist.inference.spi.scan.Evidence;
import dev.joist.inference.spi.scan.Scan;
import dev.joist.inference.spi.scan.ScanOptions;
import dev.joist.inference.spi.scan.Workers;
import dev.joist.inference.spi.source.Sources;

/**
 * How to scan an input and judge it. A conversion uses the same one, so its verdict is the same.
 */
public record Check(Judge judge, ScanOptions scan, Layout layout, int threads) {
  /** Returns the same check with another division of the work, which changes no result. */
  public Check with(ScanOptions scan, int threads) {
    return new Check(judge, scan, layout, threads);
  }

  public Result verdict(Evidence evidence) {
    Result result = judge.judge(evidence);
    result.schema().ifPresent(layout::checkFits);
    return result;
  }

  public Result run(Sources sources) {
    try (Workers workers = new Workers(threads);
        Scan pass = new Scan(sources, scan, workers)) {
      return verdict(pass.finish());
    }
  }
}
