package dev.joist.validator.check;

import static java.util.Objects.requireNonNullElse;

import dev.joist.core.Accessor;
import dev.joist.inference.Caller;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Progress;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.rule.Judge;
import dev.joist.inference.rule.RejectLimit;
import dev.joist.inference.rule.Rule;
import dev.joist.inference.scan.RecordCheck;
import dev.joist.inference.scan.RecordRequirements;
import dev.joist.inference.scan.ScanOptions;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.typing.Typing;
import dev.joist.validator.Profile;
import dev.joist.validator.Validator;
import dev.joist.validator.internal.constraint.ContractCheck;
import dev.joist.validator.internal.contract.InferredColumns;
import dev.joist.validator.internal.contract.TableOverlay;
import dev.joist.validator.internal.rules.Allowances;
import dev.joist.validator.internal.rules.RuleSets;
import dev.joist.validator.internal.rules.TimeAsText;
import dev.joist.validator.output.TableColumns;
import dev.joist.validator.output.Target;
import dev.joist.validator.rule.ContractRules;
import dev.joist.validator.rule.KeywordMention;
import dev.joist.validator.rule.UnusedKeyword;
import dev.joist.validator.rule.UnusedPath;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a {@link Validator}, as plain values that can be serialized and sent to other
 * machines.
 *
 * @param declared the contract (a JSON Schema) merged with the types that the user declared
 * @param declaredBeyondContract the paths that have a declared type but are not in the contract
 * @param progress the progress listener, or null if there is none. It is not serialized.
 */
public record ValidatorSettings(
    Profile profile,
    Allowances allowance,
    @Nullable Double maxNullDensity,
    Typing.Times times,
    Declared declared,
    List<FieldPath> declaredBeyondContract,
    List<KeywordMention> unusedKeywords,
    int threads,
    Caller caller,
    @Nullable Progress progress)
    implements Serializable {
  public static final Accessor<Validator, ValidatorSettings> ACCESS = new Accessor<>();

  public static ValidatorSettings of(Validator validator) {
    return ACCESS.settingsOf(validator);
  }

  /** Returns the validation of records that need only fit these columns. */
  public static Check checkOf(Declared columns) {
    ValidatorSettings usual = of(Validator.strict());
    return new ValidatorSettings(
            usual.profile,
            usual.allowance,
            null,
            usual.times,
            columns,
            List.of(),
            List.of(),
            usual.threads,
            usual.caller,
            null)
        .checkFor(Target.ANY);
  }

  /**
   * Returns settings for rows of Joist's own with these columns. Of the user's settings, they keep
   * which rules are allowed and how the run goes.
   */
  public ValidatorSettings forOwnRows(Declared columns) {
    return new ValidatorSettings(
        profile == Profile.DRILL ? Profile.STRICT : profile,
        allowance,
        null,
        Typing.Times.USUAL,
        columns,
        List.of(),
        List.of(),
        threads,
        caller,
        progress);
  }

  /**
   * Combines these settings with the requirements of a run's output, such as a table's columns, and
   * returns the validation to perform.
   *
   * @throws JoistException if these settings contradict the target
   */
  public Check checkFor(Target target) {
    TableColumns table = target.table();
    Typing.Times runTimes = table == null ? times : table.times();
    boolean drill = profile == Profile.DRILL;
    Typing typing =
        new Typing(
            runTimes,
            /* decimals= */ !drill,
            path -> allowance.allows(ContractRules.UNKNOWN_FIELD, path),
            table == null ? null : table.history());
    // Under a rescue column, a value that does not fit goes there, and no type changes.
    Declared stored =
        table == null
            ? Declared.NOTHING
            : InferredColumns.confirmed(
                table, typing, /* follows= */ declared.rescueColumn().isEmpty());
    RejectLimit rejectLimit = target.rejectLimit();
    Judge judge =
        new Judge(
            typing,
            rules(table, stored, runTimes),
            allowance,
            requireNonNullElse(rejectLimit, RejectLimit.NONE),
            caller);

    Declared columns = table == null ? declared : overlaidWith(stored, runTimes);
    List<FieldPath> layoutFields =
        Stream.concat(target.keyAndOrder().stream(), target.partitionFields().stream()).toList();
    List<RecordCheck> checks = new ArrayList<>();
    checks.add(new ContractCheck(columns, target.keyAndOrder(), layoutFields, allowance));
    checks.addAll(target.recordChecks(columns, runTimes, allowance));
    RecordRequirements requirements =
        new RecordRequirements(
            table == null ? columns : InferredColumns.undeclared(columns, table.history()),
            checks,
            /* setAside= */ rejectLimit != null);
    ScanOptions scan =
        ScanOptions.of(
            /* perFile= */ drill, requirements, requireNonNullElse(progress, Progress.NONE));
    return new Check(
        judge, table != null && table.tracesFiles() ? scan.tracingFiles() : scan, threads);
  }

  /**
   * Returns whether the user explicitly turned this rule into a warning for all fields, as with
   * {@code --allow RULE}. Returns false if the rule is a warning only because the lenient profile
   * is in use.
   */
  public boolean allowsByName(RuleDoc rule) {
    return allowance.allowsByName(rule);
  }

  private List<Rule> rules(@Nullable TableColumns table, Declared stored, Typing.Times runTimes) {
    List<Rule> rules =
        RuleSets.of(
            profile == Profile.DRILL,
            maxNullDensity == null ? OptionalDouble.empty() : OptionalDouble.of(maxNullDensity),
            table);
    rules.add(new UnusedPath(declaredBeyondContract));
    rules.add(new UnusedKeyword(unusedKeywords));
    if (runTimes.inferred()) {
      rules.add(new TimeAsText(/* offersNanos= */ table == null));
    }
    return table == null ? rules : RuleSets.forTable(rules, stored);
  }

  private Declared overlaidWith(Declared stored, Typing.Times runTimes) {
    Declared both = TableOverlay.of(declared, stored, FieldPath.ROOT);
    return runTimes.normalized() ? both.cuttingTimes() : both;
  }

  private Object writeReplace() {
    return new ValidatorSettings(
        profile,
        allowance,
        maxNullDensity,
        times,
        declared,
        declaredBeyondContract,
        unusedKeywords,
        threads,
        caller,
        /* progress= */ null);
  }
}
