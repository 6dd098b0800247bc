package dev.joist.validator.spi;

import dev.joist.inference.Result;
import dev.joist.inference.spi.rule.Judge;
import dev.joist.inference.spi.scan.Scan;
import dev.joist.inference.spi.scan.ScanOptions;
import dev.joist.inference.spi.scan.Workers;
import dev.joist.inference.spi.source.Sources;

/**
 * How to scan an input and judge it. A conversion uses the same one, so its verdict is the same.
 */
public record Check(Judge judge, ScanOptions scan, int threads) {
  public Result run(Sources sources) {
    try (Workers workers = new Workers(threads);
        Scan pass = new Scan(sources, scan, workers)) {
      return judge.judge(pass.finish());
    }
  }
}
