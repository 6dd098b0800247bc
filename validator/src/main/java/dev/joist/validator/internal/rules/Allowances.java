package dev.joist.validator.internal.rules;

import dev.joist.inference.FieldPath;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.spi.rule.Allowance;
import dev.joist.validator.Profile;
import dev.joist.validator.spi.RecipeRules;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a profile and the user's own list allow. */
public final class Allowances implements Allowance, Serializable {
  private static final long serialVersionUID = 1L;
  private final Profile profile;
  private final Map<String, List<FieldPath>> pathsByRule = new HashMap<>();

  public Allowances(Profile profile, Map<String, List<FieldPath>> pathsByRule) {
    this.profile = profile;
    pathsByRule.forEach((rule, paths) -> this.pathsByRule.put(rule, List.copyOf(paths)));
  }

  @Override
  public boolean allows(RuleDoc rule, FieldPath path) {
    return (profile == Profile.LENIENT && isLenientOn(rule)) || byName(rule.name(), path);
  }

  /** Allowing these can lose or leak a value, so it takes the user's own word. */
  @Override
  public boolean isLenientOn(RuleDoc rule) {
    return !rule.equals(PartitionValues.DOC) && !rule.equals(RecipeRules.UNUSED_PATH);
  }

  public boolean byName(String rule, FieldPath path) {
    return pathsByRule.getOrDefault(rule, List.of()).stream().anyMatch(path::startsWith);
  }
}
