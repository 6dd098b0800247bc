package dev.joist.inference.scan;

import dev.joist.inference.FieldPath;
import java.io.Serializable;

/**
 * What one finding is about. It is comparable, so that keys made to collide do not slow a hash map.
 */
public record Subject(String rule, FieldPath path) implements Comparable<Subject>, Serializable {
  @Override
  public int compareTo(Subject other) {
    return rule.equals(other.rule) ? path.compareTo(other.path) : rule.compareTo(other.rule);
  }
}
