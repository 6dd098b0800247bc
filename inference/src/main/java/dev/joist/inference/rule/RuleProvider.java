package dev.joist.inference.rule;

import dev.joist.inference.RuleDoc;
import java.util.List;

/**
 * The rules that a module above the validator brings. It is found as a service, so that they can be
 * allowed and explained by name.
 */
public interface RuleProvider {
  List<RuleDoc> rules();
}
