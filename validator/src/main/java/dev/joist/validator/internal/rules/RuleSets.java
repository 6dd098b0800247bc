package dev.joist.validator.internal.rules;

import dev.joist.inference.RuleDoc;
import dev.joist.inference.spi.rule.CoreRules;
import dev.joist.inference.spi.rule.Rule;
import dev.joist.validator.Profile;
import dev.joist.validator.spi.RecipeRules;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;

/** Which rules each profile has. A new rule is one line here. */
public final class RuleSets {
  private RuleSets() {}

  public static List<Rule> of(Profile profile, OptionalDouble maxNullDensity) {
    List<Rule> rules = new ArrayList<>(CoreRules.all(maxNullDensity));
    rules.add(new NullElement());
    rules.add(new KeyName());
    if (profile == Profile.DRILL) {
      rules.add(new NullValue());
      rules.add(new MixedNumber());
      rules.add(new LateType());
      rules.add(new FileSchema());
      rules.add(new FileLayout());
    }
    return rules;
  }

  /** Returns whether a rule can judge one record by itself. */
  public static boolean judgesSingleRecords(Rule rule) {
    return !Set.of(
            "null-density", "dynamic-keys", "empty-file", "late-type", "file-schema", "unused-path")
        .contains(rule.doc().name());
  }

  /** Returns the description of every rule of every profile. */
  public static List<RuleDoc> docs() {
    Set<RuleDoc> docs = new LinkedHashSet<>(CoreRules.recordRules());
    for (Rule rule : of(Profile.DRILL, OptionalDouble.empty())) {
      docs.add(rule.doc());
    }
    docs.addAll(ContractRules.ALL);
    docs.addAll(List.of(RecipeRules.RECIPE, RecipeRules.UNUSED_PATH, PartitionValues.DOC));
    return List.copyOf(docs);
  }
}
