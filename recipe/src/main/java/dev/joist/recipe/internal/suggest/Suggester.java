package dev.joist.recipe.internal.suggest;

import dev.joist.inference.Result;
import dev.joist.inference.spi.file.ScratchFile;
import dev.joist.inference.spi.rule.Allowance;
import dev.joist.inference.spi.rule.Judge;
import dev.joist.inference.spi.scan.Evidence;
import dev.joist.inference.spi.scan.Scan;
import dev.joist.inference.spi.scan.Workers;
import dev.joist.inference.spi.source.Sources;
import dev.joist.inference.spi.source.Spool;
import dev.joist.inference.spi.tape.Limits;
import dev.joist.recipe.Suggestion;
import dev.joist.recipe.internal.syntax.RecipeParser;
import dev.joist.recipe.internal.syntax.RecipeText;
import dev.joist.validator.spi.Check;
import dev.joist.validator.spi.RecipeRules;
import java.util.Optional;

/**
 * Cures what one scan finds, then scans again under the recipe so far, since a cure can uncover
 * what it hid. So the recipe that it returns has been seen to pass.
 */
public final class Suggester {
  private static final String HEADER =
      "# Written by joist suggest. No step here discards a value.\n";

  /** Each round goes a level down, and a level can take a few. */
  private static final int MOST_ROUNDS = 4 * Limits.DEPTH;

  private final Check check;
  private final Judge judge;

  public Suggester(Check check) {
    this.check = check;
    Judge given = check.judge();
    // No step can fill an empty file, and that is no reason to withhold the rest.
    Allowance allowance =
        (rule, path) -> rule.name().equals("empty-file") || given.allowance().allows(rule, path);
    judge = new Judge(given.typing(), given.rules(), allowance, given.rejectLimit());
  }

  public Suggestion suggest(Sources given) {
    try (Spool spool = new Spool(ScratchFile.inTemporaryDirectory());
        Workers workers = new Workers(check.threads())) {
      Sources sources = spool.repeatable(given);
      Suggestion gentle = suggest(sources, workers, /* mayDeepen= */ true);
      boolean tooDeep =
          gentle.result().findings().stream()
              .anyMatch(finding -> finding.rule().equals(RecipeRules.RECIPE.name()));
      return tooDeep ? suggest(sources, workers, /* mayDeepen= */ false) : gentle;
    }
  }

  private Suggestion suggest(Sources sources, Workers workers, boolean mayDeepen) {
    String steps = "";
    Result asGiven = null;
    for (int round = 1; ; round++) {
      Evidence evidence;
      try (Scan scan =
          new Scan(
              steps.isEmpty()
                  ? sources
                  : sources.reshapedBy(
                      RecipeParser.parse(new RecipeText("the suggested recipe", steps))),
              check.scan(),
              workers)) {
        evidence = scan.finish();
      }
      Result result = judge.judge(evidence);
      if (result.ok()) {
        return new Suggestion(
            Optional.of(HEADER + (steps.isEmpty() ? "# The input passes as it is.\n" : steps)),
            result);
      }
      String cures =
          evidence.faults().hasFailed()
              ? ""
              : new Cures(result, mayDeepen).forRecord(judge.typing().resolve(evidence));
      asGiven = asGiven == null ? result : asGiven;
      if (cures.isEmpty() || round == MOST_ROUNDS) {
        return new Suggestion(
            Optional.empty(),
            evidence.faults().hasFailed()
                ? result
                : asGiven.withNote("no recipe can make this input pass"));
      }
      steps += cures;
    }
  }
}
