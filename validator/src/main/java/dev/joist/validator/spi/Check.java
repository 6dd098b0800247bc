package dev.joist.validator.spi;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Result;
import dev.joist.inference.Severity;
import dev.joist.inference.Type;
import dev.joist.inference.spi.rule.Judge;
import dev.joist.inference.spi.scan.Evidence;
import dev.joist.inference.spi.scan.Scan;
import dev.joist.inference.spi.scan.ScanOptions;
import dev.joist.inference.spi.scan.Workers;
import dev.joist.inference.spi.source.Sources;
import dev.joist.validator.internal.rules.Allowances;

/**
 * How to scan an input and judge it. A conversion uses the same one, so its verdict is the same.
 */
public record Check(Judge judge, ScanOptions scan, Layout layout, int threads) {
  /** Returns whether the user allowed {@code empty-file} by name. */
  public boolean allowsEmptyInput() {
    return judge.allowance() instanceof Allowances allowed
        && allowed.byName("empty-file", FieldPath.ROOT);
  }

  /** Returns the same check with another division of the work, which changes no result. */
  public Check with(ScanOptions scan, int threads) {
    return new Check(judge, scan, layout, threads);
  }

  public Result verdict(Evidence evidence) {
    Result result = judge.judge(evidence);
    // A field that cannot name directories at all is the real cause of any such finding.
    if (!layout.isPlain()
        && result.findings().stream()
            .allMatch(
                finding ->
                    finding.severity() != Severity.ERROR
                        || finding.rule().equals("partition-value"))) {
      layout.checkFits((Type.Struct) judge.typing().resolve(evidence).type());
    }
    return result;
  }

  public Result run(Sources sources) {
    try (Workers workers = new Workers(threads);
        Scan pass = new Scan(sources, scan, workers)) {
      return verdict(pass.finish());
    }
  }
}
