package dev.joist.recipe.internal.run;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.scan.PathUse;
import dev.joist.inference.shape.Tally;
import dev.joist.recipe.internal.value.Value;
import dev.joist.validator.rule.UnusedPath;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Tracks which field paths in a recipe's steps occur in the input, for the validation rule {@code
 * unused-path}. Normally a path that matches nothing is only a warning. But it is an error if it
 * looks like a typo, as when the recipe says {@code pasword} and the input has {@code password}.
 * Each warning or error is returned as a {@link Finding}.
 *
 * <p>A {@code line} parameter is the index of a step in the recipe. This class is not thread-safe.
 */
final class UnusedPaths {
  private final List<Program.Line> lines;
  private final PathUse used = new PathUse();
  private final Map<Integer, NearMisses> nearMisses = new HashMap<>();
  private final Map<Integer, Namesakes> namesakes = new HashMap<>();

  UnusedPaths(List<Program.Line> lines) {
    this.lines = lines;
  }

  /**
   * Returns one error or warning for each path that matched nothing. Also returns an error if a
   * {@code drop} or {@code set} step misses another spelling of its field. For example, {@code drop
   * api_key} leaves {@code apiKey} in the output. {@link Namesakes} finds such spellings.
   */
  static List<Finding> findings(List<Program.Line> lines, PathUse used) {
    Map<FieldPath, List<Finding>> byPath = new LinkedHashMap<>();
    for (Program.Line line : lines) {
      for (RecipePath path : line.paths()) {
        finding(line.step(), path, used)
            .ifPresent(
                found -> byPath.computeIfAbsent(path.path(), key -> new ArrayList<>()).add(found));
      }
    }
    return byPath.values().stream().map(UnusedPaths::merged).toList();
  }

  PathUse used() {
    return used;
  }

  /**
   * Records which of a step's paths occur in a row. Call this method before the recipe step at
   * index {@code line} runs. A path counts as used if the row has it, even if the step never needs
   * its value.
   */
  void noteMatches(int line, Value row) {
    List<RecipePath> paths = lines.get(line).paths();
    for (int i = 0; i < paths.size(); i++) {
      if (!used.hasMatched(paths.get(i).id()) && paths.get(i).matches(row)) {
        used.noteMatch(paths.get(i).id());
      }
    }
  }

  /**
   * Looks for signs that a step's paths are misspelled. Call it after the step has run, with its
   * input row and the rows that it made.
   */
  void noteMistakes(int line, Value row, List<Value> made) {
    Step step = lines.get(line).step();
    List<RecipePath> paths = lines.get(line).paths();
    for (int i = 0; i < paths.size(); i++) {
      RecipePath path = paths.get(i);
      // Check that a step meant to hide a secret does not miss another spelling of the field. That
      // applies to "drop", and also to a "set" that reads its own target, such as "set mail =
      // sha256(mail)".
      if ((step.removesItsPaths() || (step.sets(path.path()) && path.alternatives().isEmpty()))
          && used.otherSpelling(path.id()).isEmpty()) {
        namesakesOf(line, path)
            .inOtherSpelling(path.path().isPattern() ? made.get(0) : row)
            .ifPresent(field -> used.noteOtherSpelling(path.id(), field));
      }
      if (!used.hasMatched(path.id()) && used.nearMiss(path.id()).isEmpty()) {
        meantBy(line, path, row, made).ifPresent(field -> used.noteNearMiss(path.id(), field));
      }
    }
  }

  /**
   * Returns a field of this row that suggests an unmatched path is a mistake, or empty if there is
   * none. Usually that is a field with a similar name.
   *
   * <p>Failing that, it is the target of a {@code set} step that has lost its value. For example,
   * in {@code set a = missing} the unmatched path evaluates to null, which erases {@code a}, so
   * this method returns {@code a}.
   */
  private Optional<FieldPath> meantBy(int line, RecipePath path, Value row, List<Value> made) {
    Step step = lines.get(line).step();
    NearMisses near =
        nearMisses.computeIfAbsent(
            path.id(), id -> new NearMisses(path.path(), step.removesItsPaths()));
    if (step.removesItsPaths()) {
      return near.in(made.get(0)).or(() -> namesakesOf(line, path).atOtherDepth(made.get(0)));
    }
    return near.in(row)
        .filter(field -> !path.alternatives().contains(field))
        .or(
            () ->
                Optional.of(step.target())
                    .filter(target -> step.sets(target) && isErased(target, row, made)));
  }

  private static boolean isErased(FieldPath target, Value row, List<Value> made) {
    return RecipePath.hasValue(target, row) && !RecipePath.hasValue(target, made.get(0));
  }

  private Namesakes namesakesOf(int line, RecipePath path) {
    Namesakes known = namesakes.get(path.id());
    if (known == null) {
      known = new Namesakes(path.path(), field -> isDealtWith(field, line));
      namesakes.put(path.id(), known);
    }
    return known;
  }

  /**
   * Returns whether the recipe handles a field explicitly: any step sets it, or the step at index
   * {@code line} or a later step removes it.
   */
  private boolean isDealtWith(FieldPath field, int line) {
    return lines.subList(0, line).stream().anyMatch(earlier -> earlier.step().sets(field))
        || lines.subList(line, lines.size()).stream()
            .anyMatch(
                later ->
                    later.step().effectOn(field) == Step.Effect.REMOVES
                        || later.step().sets(field));
  }

  private static Optional<Finding> finding(Step step, RecipePath mention, PathUse used) {
    FieldPath path = mention.path();
    boolean matched = used.hasMatched(mention.id());
    Optional<FieldPath> spelling = used.otherSpelling(mention.id());
    if (matched) {
      String verb = step.removesItsPaths() ? "drop" : "set";
      String done = step.removesItsPaths() ? " is dropped, but " : " is set anew, but ";
      return spelling.map(
          field ->
              error(mention, path + done + field + " is not")
                  .withFix("also " + verb + " " + field));
    }
    String unmatched = path + " matches nothing in the input";
    FieldPath meant = used.nearMiss(mention.id()).or(() -> spelling).orElse(null);
    if (meant == null) {
      Finding warning = error(mention, unmatched).asWarning();
      return Optional.of(
          mention.quoted()
              ? warning.withFix(
                  warning.fix() + "; text goes in single quotes, and a key in double ones")
              : warning);
    }
    if (step.removesItsPaths()) {
      return Optional.of(
          error(mention, unmatched + ", but " + meant + " does, and is not dropped")
              .withFix("write drop " + meant));
    }
    return Optional.of(
        step.sets(meant) && meant.equals(step.target())
            ? error(mention, unmatched + ", so set would erase " + meant)
            : error(mention, unmatched + ", but " + meant + " does").withFix("write " + meant));
  }

  private static Finding error(RecipePath mention, String message) {
    return new Finding(UnusedPath.DOC, mention.path(), 1, List.of(mention.where()), message);
  }

  /**
   * Merges the errors and warnings about one path into one finding. The result has the message of
   * the most severe finding, and up to five of the positions at which the recipe's text mentions
   * the path.
   */
  private static Finding merged(List<Finding> mentions) {
    Finding gravest = Collections.min(mentions, Comparator.comparing(Finding::severity));
    return new Finding(
        gravest.doc(),
        gravest.severity(),
        gravest.path(),
        mentions.size(),
        gravest.message(),
        gravest.fix(),
        mentions.stream()
            .flatMap(mention -> mention.locations().stream())
            .limit(Tally.SIGHTINGS_KEPT)
            .toList(),
        gravest.allowable());
  }
}
