package dev.joist.validator.internal.rules;

import dev.joist.inference.RuleDoc;
import dev.joist.inference.rule.CoreRules;
import dev.joist.inference.rule.Rule;
import dev.joist.inference.rule.RuleProvider;
import dev.joist.validator.rule.ContractRules;
import dev.joist.validator.rule.UnusedKeyword;
import dev.joist.validator.rule.UnusedPath;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.ServiceLoader;
import java.util.Set;

/** The rules about fields. A new one is one line here; its tags say which profiles have it. */
public final class RuleSets {
  private RuleSets() {}

  public static List<Rule> of(boolean drill, OptionalDouble maxNullDensity) {
    List<Rule> rules = new ArrayList<>(CoreRules.all(maxNullDensity));
    rules.add(new NullElement());
    rules.add(new KeyName());
    rules.add(new NullValue());
    rules.add(new MixedNumber());
    rules.add(new LateType());
    rules.add(new FileSchema());
    rules.add(new FileLayout());
    rules.removeIf(rule -> rule.doc().is(RuleDoc.Tag.DRILL) && !drill);
    return rules;
  }

  /** Returns the description of every rule of every profile, and of every module at hand. */
  public static List<RuleDoc> docs() {
    Set<RuleDoc> docs = new LinkedHashSet<>(CoreRules.recordRules());
    of(/* drill= */ true, OptionalDouble.empty()).forEach(rule -> docs.add(rule.doc()));
    docs.addAll(ContractRules.ALL);
    docs.add(TimeAsText.DOC);
    docs.add(UnusedPath.DOC);
    docs.add(UnusedKeyword.DOC);
    ServiceLoader.load(RuleProvider.class, RuleProvider.class.getClassLoader()).stream()
        .flatMap(provider -> provider.get().rules().stream())
        .sorted(Comparator.comparing(RuleDoc::name))
        .forEach(docs::add);
    return List.copyOf(docs);
  }
}
