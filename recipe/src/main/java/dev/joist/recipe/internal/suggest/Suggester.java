package dev.joist.recipe.internal.suggest;

import dev.joist.core.source.Sources;
import dev.joist.core.source.Spool;
import dev.joist.core.storage.ScratchFile;
import dev.joist.core.tape.Limits;
import dev.joist.core.text.Option;
import dev.joist.core.text.Quoting;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.rule.EmptyFile;
import dev.joist.inference.rule.Judge;
import dev.joist.inference.rule.TaggedValues;
import dev.joist.inference.rule.UntypedField;
import dev.joist.inference.rule.WrappedRecords;
import dev.joist.inference.scan.Allowance;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.InputSettings;
import dev.joist.inference.scan.Reshaper;
import dev.joist.inference.scan.Scan;
import dev.joist.inference.typing.Site;
import dev.joist.recipe.internal.run.RecipeRule;
import dev.joist.recipe.internal.step.RecipeParser;
import dev.joist.recipe.internal.syntax.RecipeText;
import dev.joist.validator.check.Check;
import java.io.IOException;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Generates a recipe that makes an input pass validation. A recipe is a list of steps that
 * transform each record.
 *
 * <p>This class works in rounds. Each round scans the input with the recipe so far, and adds steps
 * for the errors that the scan finds. Several rounds may be needed, since fixing a field can
 * uncover errors nested inside that field. A recipe is returned only after a scan with it has found
 * no error.
 */
public final class Suggester {
  private static final String HEADER =
      "# Written by joist suggest. No step here discards a value.\n";

  /**
   * The most scans before giving up. Errors are fixed one level of JSON nesting at a time, from the
   * top down, and each level can take a few scans.
   */
  private static final int MOST_ROUNDS = 4 * Limits.DEPTH;

  /**
   * The recipe's text, if one was found, and the validation result with it. Without a recipe, the
   * result holds the errors that remain. {@code records} is where the recipe expects the records,
   * if the input does not say so itself.
   */
  public record Outcome(Optional<String> recipe, Result result, Optional<FieldPath> records) {}

  private final Check check;

  public Suggester(Check settings) {
    Judge given = settings.judge();
    // Do not treat an empty input file as an error: no recipe step can fix it, and a recipe for the
    // other files is still useful.
    Allowance allowance =
        (rule, path) -> rule.equals(EmptyFile.DOC) || given.allowance().allows(rule, path);
    check =
        new Check(
            new Judge(
                given.typing(), given.rules(), allowance, given.rejectLimit(), given.caller()),
            settings.scan(),
            settings.threads());
  }

  public Outcome suggest(Sources given) {
    try (Spool spool = new Spool(ScratchFile::temporary)) {
      Sources sources = spool.repeatable(given);
      Round asWritten = new Round(sources, "");
      Optional<WrappedRecords> wrapped = WrappedRecords.in(asWritten.record, asWritten.evidence);
      return wrapped
          .map(records -> forRecordsAt(records, sources))
          .filter(outcome -> outcome.recipe.isPresent())
          .orElseGet(() -> suggest(asWritten));
    } catch (IOException e) {
      throw JoistException.cannot("read the input", e);
    }
  }

  private Outcome forRecordsAt(WrappedRecords records, Sources sources) {
    Outcome outcome =
        suggest(
            new Round(
                sources.with(
                    InputSettings.withRecords(sources.syntax(), records.path(), /* key= */ null)),
                ""));
    String option = Option.RECORDS.toPaste(records.path());
    String comment =
        "# Use it with "
            + Quoting.printable(check.judge().caller().word(option))
            + ".\n"
            + (records.leftOut().isEmpty()
                ? ""
                : "# That option leaves out " + Quoting.printable(records.namesLeftOut()) + ".\n");
    return new Outcome(
        outcome.recipe.map(recipe -> HEADER + comment + recipe.substring(HEADER.length())),
        outcome.result.withNote("the recipe is to be used with " + option),
        Optional.of(records.path()));
  }

  /**
   * Unwraps any tags, fixes the errors, and then gives times their type. A part that fails is left
   * out.
   */
  private Outcome suggest(Round asWritten) {
    Optional<Round> untagged =
        TaggedValues.in(asWritten.record)
            .map(
                export ->
                    asWritten.then(
                        FixSteps.commented("The input has " + export.notation(), export.step())));
    Round fixed =
        untagged
            .filter(round -> !TaggedValues.remainIn(round.record))
            .map(this::fix)
            .filter(round -> round.result.ok())
            .orElseGet(() -> fix(asWritten));
    if (!fixed.result.ok()) {
      return new Outcome(
          Optional.empty(),
          fixed.evidence.faults().hasFailed()
              ? fixed.result
              : asWritten.result.withNote("no recipe can make this input pass"),
          Optional.empty());
    }
    String times = TimeSteps.of(fixed.result, fixed.record);
    Round best =
        times.isEmpty()
            ? fixed
            : Optional.of(fixed.then(times)).filter(round -> round.result.ok()).orElse(fixed);
    return new Outcome(
        Optional.of(
            HEADER + (hasStep(best.steps) ? "" : RecipeText.NO_STEP_NEEDED + "\n") + best.steps),
        best.result,
        Optional.empty());
  }

  private Round fix(Round start) {
    Round gentle = fix(start, /* gentle= */ true);
    boolean curesAreTheCause =
        !gentle.result.ok()
            && Stream.of(gentle, start)
                .flatMap(round -> round.result.findings().stream())
                .anyMatch(
                    finding ->
                        finding.doc().equals(RecipeRule.DOC)
                            || finding.doc().equals(UntypedField.DOC));
    return curesAreTheCause ? fix(start, /* gentle= */ false) : gentle;
  }

  /** Returns the first round that passes, or the last if none does. */
  private Round fix(Round start, boolean gentle) {
    Round round = start;
    for (int count = 1;
        count < MOST_ROUNDS && !round.result.ok() && !round.evidence.faults().hasFailed();
        count++) {
      String cures = new FixSteps(round.result, gentle).forRecord(round.record);
      if (cures.isEmpty()) {
        break;
      }
      round = round.then(cures);
    }
    return round;
  }

  private static boolean hasStep(String steps) {
    return steps.lines().anyMatch(line -> !line.isBlank() && !line.startsWith("#"));
  }

  /** One scan of the input, with the steps so far. */
  private final class Round {
    final String steps;
    final Evidence evidence;
    final Result result;
    final Site record;

    Round(Sources sources, String steps) {
      this.steps = steps;
      Reshaper recipe =
          hasStep(steps)
              ? RecipeParser.parse(new RecipeText("the suggested recipe", steps))
              : Reshaper.NONE;
      evidence = Scan.all(new Feed(sources, recipe), check.scan(), check.threads());
      result = check.verdict(evidence);
      record = check.judge().typing().resolve(evidence);
    }

    Round then(String more) {
      return new Round(evidence.sources(), steps + more);
    }
  }
}
