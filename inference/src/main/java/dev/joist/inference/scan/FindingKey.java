package dev.joist.inference.scan;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import java.io.Serializable;

/**
 * What identifies a finding: its rule, its path and its {@link Finding#expectation}. It is
 * comparable as a defence against hash flooding: a {@code HashMap} stays fast with colliding keys
 * only if they are comparable.
 */
public record FindingKey(String rule, FieldPath path, String expectation)
    implements Comparable<FindingKey>, Serializable {
  public static FindingKey of(Finding finding) {
    return new FindingKey(finding.rule(), finding.path(), finding.expectation());
  }

  @Override
  public int compareTo(FindingKey other) {
    if (!rule.equals(other.rule)) {
      return rule.compareTo(other.rule);
    }
    return path.equals(other.path)
        ? expectation.compareTo(other.expectation)
        : path.compareTo(other.path);
  }
}
