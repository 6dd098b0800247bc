package dev.joist.recipe.internal.suggest;

import dev.joist.core.source.Sources;
import dev.joist.core.source.Spool;
import dev.joist.core.storage.ScratchFile;
import dev.joist.core.tape.Limits;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.rule.EmptyFile;
import dev.joist.inference.rule.Judge;
import dev.joist.inference.rule.UntypedField;
import dev.joist.inference.scan.Allowance;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.Reshaper;
import dev.joist.inference.scan.Scan;
import dev.joist.recipe.internal.run.RecipeRule;
import dev.joist.recipe.internal.step.RecipeParser;
import dev.joist.recipe.internal.syntax.RecipeText;
import dev.joist.validator.check.Check;
import java.io.IOException;
import java.util.Optional;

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
   * result holds the errors that remain.
   */
  public record Outcome(Optional<String> recipe, Result result) {}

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
      Outcome first = suggest(sources, /* gentle= */ true);
      boolean curesAreTheCause =
          first.recipe().isEmpty()
              && first.result().findings().stream()
                  .anyMatch(
                      finding ->
                          finding.rule().equals(RecipeRule.DOC.name())
                              || finding.rule().equals(UntypedField.DOC.name()));
      return curesAreTheCause ? suggest(sources, /* gentle= */ false) : first;
    } catch (IOException e) {
      throw JoistException.cannot("read the input", e);
    }
  }

  private Outcome suggest(Sources sources, boolean gentle) {
    String steps = "";
    Result asGiven = null;
    for (int round = 1; ; round++) {
      Reshaper soFar =
          steps.isEmpty()
              ? Reshaper.NONE
              : RecipeParser.parse(new RecipeText("the suggested recipe", steps));
      Evidence evidence = Scan.all(new Feed(sources, soFar), check.scan(), check.threads());
      Result result = check.verdict(evidence);
      if (result.ok()) {
        return new Outcome(
            Optional.of(HEADER + (steps.isEmpty() ? RecipeText.NO_STEP_NEEDED + "\n" : steps)),
            result);
      }
      String cures =
          evidence.faults().hasFailed()
              ? ""
              : new FixSteps(result, gentle).forRecord(check.judge().typing().resolve(evidence));
      asGiven = asGiven == null ? result : asGiven;
      if (cures.isEmpty() || round == MOST_ROUNDS) {
        return new Outcome(
            Optional.empty(),
            evidence.faults().hasFailed()
                ? result
                : asGiven.withNote("no recipe can make this input pass"));
      }
      steps += cures;
    }
  }
}
