package dev.joist.converter.layout;

import dev.joist.inference.RuleDoc;
import dev.joist.inference.rule.RuleProvider;
import java.util.List;

/** The rules that only keys and partitions bring about. */
public final class ArrangementRules implements RuleProvider {
  @Override
  public List<RuleDoc> rules() {
    return List.of(PartitionValues.DOC);
  }
}
