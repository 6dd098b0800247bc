package dev.joist.validator.internal.rules;

import dev.joist.inference.RuleDoc;
import dev.joist.inference.rule.CoreRules;
import dev.joist.inference.rule.Rule;
import dev.joist.inference.rule.RuleProvider;
import dev.joist.inference.rule.UntypedField;
import dev.joist.inference.scan.SplitBy;
import dev.joist.inference.shape.Declared;
import dev.joist.validator.output.TableColumns;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lists the rules that check fields. To add a rule, add one line to {@link #of}. A rule tagged
 * {@code DRILL} runs only under the Drill profile, the preset for JSON that Apache Drill reads.
 */
public final class RuleSets {
  private RuleSets() {}

  /**
   * Returns the field rules for a run, in a list that the caller may add to.
   *
   * @param drill whether to include the rules of the Drill profile
   * @param table the table being loaded, or null if the output is not a table
   */
  public static List<Rule> of(
      boolean drill, OptionalDouble maxNullDensity, @Nullable TableColumns table) {
    List<Rule> rules = new ArrayList<>(table == null ? List.of() : table.rules());
    rules.addAll(
        CoreRules.all(
            maxNullDensity,
            table == null ? new UntypedField() : new NoColumnYet(new UntypedField())));
    rules.add(new NullElement());
    rules.addAll(
        table == null
            ? List.of(new KeyName())
            : List.of(new ColumnName(new KeyName(), table), new CaseClash(new KeyName())));
    rules.add(new NullValue());
    rules.add(new MixedNumber());
    rules.add(new LateType());
    rules.add(new FileSchema());
    rules.add(new FileLayout());
    rules.removeIf(rule -> rule.doc().is(RuleDoc.Tag.DRILL) && !drill);
    return rules;
  }

  /**
   * Adapts the rules to a load into a table with these columns, and adds the rule for changes of
   * type.
   */
  public static List<Rule> forTable(List<Rule> rules, Declared columns) {
    return Stream.<Rule>concat(
            rules.stream().map(rule -> new InTable(rule, columns)),
            Stream.of(new TypeChange(columns)))
        .toList();
  }

  /**
   * Returns the description of every rule of every profile, including the rules of other modules on
   * the class path.
   */
  public static List<RuleDoc> docs() {
    Set<RuleDoc> docs = new LinkedHashSet<>(CoreRules.recordRules());
    of(/* drill= */ true, OptionalDouble.empty(), /* table= */ null)
        .forEach(rule -> docs.add(rule.doc()));
    docs.addAll(ContractRules.ALL);
    docs.add(SplitBy.DOC);
    docs.add(TypeChange.DOC);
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
