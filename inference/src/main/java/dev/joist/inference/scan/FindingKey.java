package dev.joist.inference.scan;

import dev.joist.inference.FieldPath;
import java.io.Serializable;

/**
 * The rule and path that identify a finding. It is comparable, so that a hash map stays fast when
 * the input's keys are crafted to have the same hash code.
 */
public record FindingKey(String rule, FieldPath path)
    implements Comparable<FindingKey>, Serializable {
  @Override
  public int compareTo(FindingKey other) {
    return rule.equals(other.rule) ? path.compareTo(other.path) : rule.compareTo(other.rule);
  }
}
