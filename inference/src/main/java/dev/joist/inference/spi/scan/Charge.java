package dev.joist.inference.spi.scan;

import dev.joist.inference.FieldPath;
import dev.joist.inference.RuleDoc;

/**
 * What a fault is of: the part of a finding that is known before any record is seen.
 *
 * @param advice what to change
 * @param standing what such a fault does to its record
 */
public record Charge(RuleDoc rule, FieldPath path, String advice, Standing standing) {
  /** What a fault does to its record. */
  public enum Standing {
    /** It is allowed, and the record is kept. */
    ALLOWED,
    /** It could be allowed, but is not. */
    ALLOWABLE,
    NEVER_ALLOWED
  }
}
