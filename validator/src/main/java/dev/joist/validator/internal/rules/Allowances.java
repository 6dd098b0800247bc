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

/**
 * Decides which rules are allowed at which paths, so that breaking them there is a warning instead
 * of an error. The lenient profile allows most rules everywhere. The user can also allow a rule by
 * name, as with {@code --allow}.
 */
public final class Allowances implements Allowance, Serializable {
  private static final long serialVersionUID = 1L;
  private final boolean lenient;
  private final boolean rescues;
  private final boolean failOnWarnings;
  private final Map<String, List<FieldPath>> pathsByRule = new HashMap<>();

  /**
   * Creates the allowances.
   *
   * @param lenient whether the lenient profile is in use
   * @param rescues whether values that do not fit the schema go into a rescue column, a JSON column
   *     that collects them. The lenient profile normally allows unknown fields, which gives each a
   *     new column. With a rescue column it does not, so that their values are rescued instead.
   * @param pathsByRule for each rule name, the paths at and below which the user allowed the rule
   */
  public Allowances(
      boolean lenient,
      boolean rescues,
      boolean failOnWarnings,
      Map<String, List<FieldPath>> pathsByRule) {
    this.failOnWarnings = failOnWarnings;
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

  @Override
  public boolean toleratesWarnings() {
    return !failOnWarnings;
  }

  /** Returns whether a rule is allowed at one path or more. */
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

  /**
   * Removes a trailing {@code **} from a path. It is redundant, since a rule that is allowed at a
   * path is allowed at every path below it.
   */
  private static FieldPath withoutLastAnyDepth(FieldPath path) {
    int last = path.steps().size() - 1;
    return last >= 0 && path.steps().get(last) == FieldPath.Each.ANY_DEPTH
        ? withoutLastAnyDepth(new FieldPath(path.steps().subList(0, last)))
        : path;
  }
}
