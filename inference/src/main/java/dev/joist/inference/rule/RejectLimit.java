package dev.joist.inference.rule;

import dev.joist.core.text.Option;
import dev.joist.inference.scan.Counts;
import java.io.Serializable;
import java.math.BigDecimal;

/**
 * The most records that may be set aside as rejects. A run with more rejects fails.
 *
 * @param percent whether {@code most} is a share of all records, in percent, or a count
 */
public record RejectLimit(BigDecimal most, boolean percent) implements Serializable {
  public static final RejectLimit NONE = new RejectLimit(BigDecimal.ZERO, false);

  public boolean isExceededBy(Counts counts) {
    BigDecimal limit =
        percent ? most.multiply(BigDecimal.valueOf(counts.all())).movePointLeft(2) : most;
    return BigDecimal.valueOf(counts.setAside()).compareTo(limit) > 0;
  }

  @Override
  public String toString() {
    return most.stripTrailingZeros().toPlainString() + (percent ? "%" : "");
  }

  /** Returns the option that sets this limit. */
  String asOption() {
    return Option.either(
        "--max-rejects " + this,
        "the limit of " + this + " that Converter.Builder.maxRejects can change");
  }
}
