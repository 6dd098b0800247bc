package dev.joist.inference.rule;

import dev.joist.inference.RuleDoc;
import java.util.List;

/**
 * Tells the validator module about rules that are defined in modules which depend on it. Providers
 * are found with {@link java.util.ServiceLoader}, so that users can name these rules in {@code
 * --allow} and {@code joist explain}.
 */
public interface RuleProvider {
  List<RuleDoc> rules();
}
