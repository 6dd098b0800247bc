package dev.joist.inference.rule;

import dev.joist.inference.RuleDoc;
import java.util.List;

/**
 * A {@link java.util.ServiceLoader} interface through which other modules register their rules with
 * the validator module. The validator cannot reference those modules directly, because they depend
 * on it. Users can name a registered rule in {@code --allow} and {@code joist explain}.
 */
public interface RuleProvider {
  List<RuleDoc> rules();
}
