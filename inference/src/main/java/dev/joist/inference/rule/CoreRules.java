package dev.joist.inference.rule;

import dev.joist.core.parse.ParseError;
import dev.joist.inference.Finding;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.scan.RecordRules;
import dev.joist.inference.shape.Trait;
import dev.joist.inference.typing.Site;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** The rules that decide whether each field has one type that Parquet can hold. */
public final class CoreRules {

  private CoreRules() {}

  /**
   * Returns the core rules.
   *
   * @param maxNullDensity the largest share of nulls that a field may have, if the user set it. The
   *     default limit skips fields with a declared type, but a limit that the user set applies to
   *     them too
   */
  public static List<Rule> all(OptionalDouble maxNullDensity) {
    return all(maxNullDensity, new UntypedField());
  }

  /**
   * Like {@link #all(OptionalDouble)}, but uses the given rule in place of {@link UntypedField},
   * which reports fields that are always null or empty.
   */
  public static List<Rule> all(OptionalDouble maxNullDensity, Rule untypedField) {
    return List.of(
        new ColumnLimit(),
        new Union(),
        new NestedList(),
        new NullDensity(maxNullDensity),
        untypedField,
        new NumberRange(),
        new DynamicKeys(),
        new EmptyFile());
  }

  /**
   * Returns the rules that the parsers enforce on each record, such as the rule against duplicate
   * keys.
   */
  public static List<RuleDoc> recordRules() {
    return Stream.of(ParseError.Sort.values()).map(RecordRules::of).toList();
  }

  /** Returns the error of an input that has no field at all. */
  static Finding noFields(Evidence evidence) {
    Finding finding =
        evidence.rows() == 0 ? EmptyFile.of(evidence) : UntypedField.ofRecords(evidence.shape());
    return finding
        .withFix("give input that has a field: a Parquet file needs a column")
        .neverAllowed();
  }

  /**
   * Prevents the user from allowing a finding if its field contains NaN or Infinity. Allowing the
   * finding would downgrade it to a warning and store the field as JSON text, but JSON cannot
   * represent those values.
   */
  public static Finding storedAsJson(Finding finding, Site site) {
    return site.shape().holds(Trait.NOT_FINITE)
        ? finding
            .withFix(
                finding.fix()
                    + "; JSON text cannot hold its NaN or Infinity, so this cannot be allowed")
            .neverAllowed()
        : finding;
  }
}
