package dev.joist.iceberg.internal.schema;

import dev.joist.converter.pipeline.ConversionOptions;
import dev.joist.iceberg.internal.ledger.LedgerRules;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.rule.Judge;
import dev.joist.inference.rule.Rule;
import dev.joist.inference.rule.UntypedField;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.typing.Site;
import dev.joist.inference.typing.Typing;
import dev.joist.validator.check.Check;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Makes a table the contract of a run.
 *
 * @param times those of the options, with what the table remembers
 * @param changedFiles the files of the input that were loaded with other contents
 */
public record TableContract(Declared columns, Typing.Times times, List<String> changedFiles)
    implements ConversionOptions.Amendment {
  /** What these rules object to was settled when the column was made. */
  private static final Set<String> OF_NEW_COLUMNS =
      Set.of("nested-list", "key-name", "unused-path");

  @Override
  public Check amend(Check check) {
    Judge usual = check.judge();
    Typing typing =
        new Typing(
            times,
            usual.typing().decimals(),
            usual.typing().addsUnknown(),
            /* storesUntyped= */ false);
    Declared declared = Overlay.of(check.scan().screening().declared(), columns, FieldPath.ROOT);
    List<Rule> rules = new ArrayList<>(List.of(new ChangedFiles(changedFiles)));
    for (Rule rule : usual.rules()) {
      if (!times.inferred() && rule.doc().name().equals("time-text")) {
        continue;
      }
      Rule own =
          rule.doc().equals(UntypedField.DOC)
              ? new NoColumnYet(rule)
              : rule.doc().name().equals("key-name") ? new ColumnName(rule) : rule;
      rules.add(OF_NEW_COLUMNS.contains(rule.doc().name()) ? new OfNewColumns(own, columns) : own);
    }
    return Check.of(
        new Judge(typing, rules, usual.allowance(), usual.rejectLimit()),
        times.normalized() ? declared.cuttingTimes() : declared,
        check.scan().perFile(),
        check.scan().progress(),
        check.threads());
  }

  private record ChangedFiles(List<String> files) implements Rule {
    @Override
    public RuleDoc doc() {
      return LedgerRules.CHANGED_FILE;
    }

    @Override
    public List<Finding> check(Site site, Site parent, Evidence evidence) {
      return site.path().isRoot() ? LedgerRules.changed(files) : List.of();
    }
  }

  private record OfNewColumns(Rule rule, Declared columns) implements Rule {
    @Override
    public RuleDoc doc() {
      return rule.doc();
    }

    @Override
    public List<Finding> check(Site site, Site parent, Evidence evidence) {
      return rule.check(site, parent, evidence).stream()
          .filter(finding -> !columns.at(finding.path()).has(Declared.Flag.STORED))
          .toList();
    }
  }
}
