package dev.joist.inference.scan;

import dev.joist.inference.FieldPath;
import java.io.Serializable;

/**
 * The rule and path that identify a finding. It is comparable as a defence against hash flooding: a
 * {@code HashMap} stays fast with colliding keys only if they are comparable.
 */
public record FindingKey(String rule, FieldPath path)
    implements Comparable<FindingKey>, Serializable {
  @Override
  public int compareTo(FindingKey other) {
    return rule.equals(other.rule) ? path.compareTo(other.path) : rule.compareTo(other.rule);
  }
}
