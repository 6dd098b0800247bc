package dev.joist.converter.pipeline;

import dev.joist.converter.expectation.Breach;
import dev.joist.inference.Result;
import dev.joist.inference.scan.Evidence;
import java.util.List;

/**
 * The result of checking an input, with what it was reached from.
 *
 * @param breaches the findings about the whole data set, with the files that are at fault
 */
public record Verdict(Result result, Evidence evidence, List<Breach> breaches) {
  /** Creates the verdict of a scan, before any rule about the whole data set is asked. */
  public Verdict(Result result, Evidence evidence) {
    this(result, evidence, List.of());
  }

  public boolean ok() {
    return result.ok();
  }

  public Verdict with(Result other) {
    return new Verdict(other, evidence, breaches);
  }
}
