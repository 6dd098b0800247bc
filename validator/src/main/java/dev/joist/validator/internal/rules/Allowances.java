package dev.joist.validator.internal.rules;

import dev.joist.inference.FieldPath;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.scan.Allowance;
import dev.joist.inference.shape.PathPattern;
import dev.joist.validator.rule.ContractRules;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a profile and the user's own list allow. */
public final class Allowances implements Allowance, Serializable {
  private static final long serialVersionUID = 1L;
  private final boolean lenient;
  private final boolean rescues;
  private final Map<String, List<FieldPath>> pathsByRule = new HashMap<>();

  /** Creates them. Under {@code rescues}, no profile lets the schema grow. */
  public Allowances(boolean lenient, boolean rescues, Map<String, List<FieldPath>> pathsByRule) {
    this.lenient = lenient;
    this.rescues = rescues;
    pathsByRule.forEach(
        (rule, paths) ->
            this.pathsByRule.put(
                rule, paths.stream().map(Allowances::withoutLastAnyDepth).toList()));
  }

  @Override
  public boolean allows(RuleDoc rule, FieldPath path) {
    return (lenient
            && !rule.is(RuleDoc.Tag.BY_NAME_ONLY)
            && !(rescues && rule.equals(ContractRules.UNKNOWN_FIELD)))
        || byName(rule.name(), path);
  }

  @Override
  public boolean allowsByName(RuleDoc rule) {
    return byName(rule.name(), FieldPath.ROOT);
  }

  /** Returns whether a rule is allowed at any path. */
  public boolean anywhere(RuleDoc rule) {
    return allows(rule, FieldPath.ROOT) || pathsByRule.containsKey(rule.name());
  }

  private boolean byName(String rule, FieldPath path) {
    return pathsByRule.getOrDefault(rule, List.of()).stream()
        .anyMatch(
            allowed ->
                allowed.isPattern()
                    ? PathPattern.of(allowed).covers(path)
                    : path.startsWith(allowed));
  }

  /** An allowance holds for all below its path anyway. */
  private static FieldPath withoutLastAnyDepth(FieldPath path) {
    int last = path.steps().size() - 1;
    return last >= 0 && path.steps().get(last) == FieldPath.Each.ANY_DEPTH
        ? withoutLastAnyDepth(new FieldPath(path.steps().subList(0, last)))
        : path;
  }
}
