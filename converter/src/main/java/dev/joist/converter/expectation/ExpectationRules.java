package dev.joist.converter.expectation;

import dev.joist.inference.RuleDoc;
import dev.joist.inference.rule.RuleProvider;
import dev.joist.recipe.assertion.Assertion;
import java.util.List;

/** Registers the rules that a user asks for. */
public final class ExpectationRules implements RuleProvider {
  @Override
  public List<RuleDoc> rules() {
    return List.of(NotUnique.DOC, BrokenReference.DOC, Assertion.DOC, RowCount.DOC, Stale.DOC);
  }
}
