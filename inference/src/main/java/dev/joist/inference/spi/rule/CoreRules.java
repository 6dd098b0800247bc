package dev.joist.inference.spi.rule;

import dev.joist.inference.RuleDoc;
import dev.joist.inference.internal.rules.ColumnLimit;
import dev.joist.inference.internal.rules.DynamicKeys;
import dev.joist.inference.internal.rules.EmptyFile;
import dev.joist.inference.internal.rules.NestedList;
import dev.joist.inference.internal.rules.NullDensity;
import dev.joist.inference.internal.rules.NumberRange;
import dev.joist.inference.internal.rules.RecordRule;
import dev.joist.inference.internal.rules.Union;
import dev.joist.inference.internal.rules.UntypedField;
import dev.joist.inference.spi.scan.Evidence;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** The rules that decide whether each field has one type that Parquet can hold. */
public final class CoreRules {

  private CoreRules() {}

  /** Returns the rules. A share of nulls that the user gave holds for declared fields too. */
  public static List<Rule> all(OptionalDouble maxNullDensity) {
    return List.of(
        new ColumnLimit(),
        new Union(),
        new NestedList(),
        new NullDensity(maxNullDensity),
        new UntypedField(),
        new NumberRange(),
        new DynamicKeys(),
        new EmptyFile());
  }

  /** Returns the rules that a single record breaks, which the parsers enforce. */
  public static List<RuleDoc> recordRules() {
    return Stream.of(RecordRule.values()).map(RecordRule::doc).toList();
  }

  /** Returns the rule that a number breaks if its type cannot hold it. */
  public static RuleDoc numberRange() {
    return new NumberRange().doc();
  }

  /** Returns the rule that bounds the size of a record. */
  public static RuleDoc limit() {
    return RecordRule.LIMIT.doc();
  }

  /** Returns the rule that a value breaks if its column is for another kind. */
  public static RuleDoc union() {
    return Union.DOC;
  }

  static boolean isUnion(Violation violation) {
    return violation.rule().equals(Union.DOC);
  }

  /** Returns the error of an input that has no field at all. */
  static Violation noFields(Evidence evidence) {
    Violation violation =
        evidence.rows() == 0 ? EmptyFile.of(evidence) : UntypedField.ofRecords(evidence.shape());
    return violation
        .withAdvice("give input that has a field: a Parquet file needs a column")
        .neverAllowed();
  }
}
