package dev.joist.converter.layout;

import dev.joist.inference.RuleDoc;
import dev.joist.inference.rule.RuleProvider;
import java.util.List;

/**
 * Registers the validation rules that apply only when the output has a primary key or partitions.
 */
public final class ArrangementRules implements RuleProvider {
  @Override
  public List<RuleDoc> rules() {
    return List.of(PartitionValues.DOC);
  }
}
