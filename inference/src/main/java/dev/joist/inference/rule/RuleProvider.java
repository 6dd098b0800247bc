package dev.joist.inference.rule;

import dev.joist.inference.RuleDoc;
import java.util.List;

/**
 * Supplies the rules of a module that depends on the validator. Providers are found with {@link
 * java.util.ServiceLoader}, so that users can allow and explain these rules by name.
 */
public interface RuleProvider {
  List<RuleDoc> rules();
}
