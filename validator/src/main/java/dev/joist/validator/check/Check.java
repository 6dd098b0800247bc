package dev.joist.validator.check;

import dev.joist.core.text.Option;
import dev.joist.core.text.Words;
import dev.joist.inference.Finding;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.Type;
import dev.joist.inference.rule.Judge;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.Reshaper;
import dev.joist.inference.scan.Scan;
import dev.joist.inference.scan.ScanOptions;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.Shape;
import dev.joist.inference.typing.Site;
import dev.joist.validator.internal.rules.Allowances;
import dev.joist.validator.rule.ContractRules;
import java.util.List;
import java.util.Optional;

/**
 * Runs the two steps of a validation. The first scans the input and gathers {@link Evidence}:
 * per-field statistics and the problems of single records. The second applies the rules to that
 * evidence. A conversion runs the same two steps, so it finds the same errors and warnings as a
 * validation.
 */
public record Check(Judge judge, ScanOptions scan, int threads) {

  /**
   * Returns the output schema if it is known before any input is read. That is so when the contract
   * (a JSON Schema) and the user's declared types fix every column. Returns empty if the input
   * could still decide a type or add a column.
   */
  public Optional<Type.Struct> fixedSchema() {
    boolean mayGrow =
        !(judge.allowance() instanceof Allowances allowed)
            || allowed.anywhere(ContractRules.UNKNOWN_FIELD);
    return scan.requirements()
        .declared()
        .type()
        .filter(type -> !mayGrow)
        .map(Type.Struct.class::cast);
  }

  /** Scans the whole input in this process, and returns the evidence that the rules need. */
  public Evidence scanAll(Feed feed) {
    return Scan.all(feed, scan, threads);
  }

  /**
   * Applies the rules to the evidence. If there are errors, the result may get notes on how to get
   * past them. One note suggests an option that turns the errors into warnings. Another suggests a
   * recipe, a script that reshapes the records.
   */
  public Result verdict(Evidence evidence) {
    Result result = judge.judge(evidence);
    List<Finding> errors = result.errors();
    result = noteOnAllowing(errors).map(result::withNote).orElse(result);
    boolean curable =
        evidence.feed().reshaper() == Reshaper.NONE
            && !evidence.isOfPart()
            && !scan.requirements().declared().isClosed()
            && errors.stream().anyMatch(error -> error.doc().is(RuleDoc.Tag.CURABLE));
    return curable
        ? result.withNote(
            Option.either("joist suggest", "Suggestion.of")
                + " writes a recipe that reshapes such fields to pass")
        : result;
  }

  /**
   * Returns the fields and the schema that the contract (a JSON Schema) and declared types give,
   * without reading any input.
   *
   * @throws JoistException if some field has no declared type
   */
  public Result describe() {
    Declared declared = scan.requirements().declared();
    if (declared.type().isEmpty()) {
      throw new JoistException(
          "a schema with no input needs a contract that gives every field its type");
    }
    Site root = judge.typing().resolve(Shape.ofRecords(declared), Reshaper.NONE);
    return Result.of(
        List.of(), Optional.of((Type.Struct) root.type()), root.summaries(), judge.caller());
  }

  /**
   * Returns a note that suggests one option, such as {@code --allow union}, that turns several
   * errors into warnings. Returns empty if fewer than two errors can be turned into warnings that
   * way.
   */
  private static Optional<String> noteOnAllowing(List<Finding> errors) {
    List<Finding> allowable =
        errors.stream()
            .filter(error -> error.allowable() && !error.doc().is(RuleDoc.Tag.BY_NAME_ONLY))
            .toList();
    if (allowable.size() < 2) {
      return Optional.empty();
    }
    List<String> rules = allowable.stream().map(Finding::rule).distinct().toList();
    String option =
        rules.size() == 1 ? Option.ALLOW.toPaste(rules.get(0)) : Option.LENIENT.toString();
    String which =
        allowable.size() == errors.size()
            ? "these errors"
            : Words.number(allowable.size()) + " of these errors";
    return Optional.of(option + " allows " + which + ", and loses no value");
  }
}
