package dev.joist.recipe.internal.run;

import dev.joist.inference.FieldPath;
import dev.joist.inference.spi.rule.Violation;
import dev.joist.inference.spi.scan.FaultSink;
import dev.joist.inference.spi.scan.PathUse;
import dev.joist.inference.spi.scan.Reshaper;
import dev.joist.inference.spi.shape.Tally;
import dev.joist.inference.spi.tape.Records;
import dev.joist.inference.spi.tape.Tape;
import dev.joist.recipe.internal.syntax.RecipeParser;
import dev.joist.recipe.internal.syntax.RecipeText;
import dev.joist.validator.spi.RecipeRules;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A compiled recipe. */
public final class Program implements Reshaper, Serializable {
  private static final long serialVersionUID = 1L;

  /** A step, the file and line that it came from, and the paths that it reads. */
  public record Line(Step step, String place, List<RecipePath> paths) {}

  private final transient List<Line> lines;

  private final transient Map<FieldPath, List<String>> keyOrder = new HashMap<>();

  private final RecipeText source;

  public Program(List<Line> lines, RecipeText source) {
    this.source = source;
    this.lines = List.copyOf(lines);

    lines.forEach(line -> line.step().order(keyOrder));
  }

  /** Returns the tables and specs that it names. */
  public List<Path> files() {
    return source.files();
  }

  @Override
  public Optional<Reshaped> apply(Tape tape, Records records, FaultSink faults, long mostWeight) {
    return new Run(lines, tape, faults).reshape(records, mostWeight);
  }

  @Override
  public List<Violation> unused(PathUse used) {
    Map<FieldPath, List<RecipePath>> mentions = new LinkedHashMap<>();
    lines.stream()
        .flatMap(line -> line.paths().stream())
        .filter(path -> !used.hasMatched(path.id()))
        .forEach(path -> mentions.computeIfAbsent(path.path(), key -> new ArrayList<>()).add(path));
    return mentions.values().stream().map(paths -> unused(paths, used)).toList();
  }

  @Override
  public List<String> keyOrder(FieldPath object) {
    return keyOrder.getOrDefault(object, List.of());
  }

  /** Another machine gets the text, and compiles it again. */
  private Object readResolve() {
    return RecipeParser.parse(source);
  }

  private static Violation unused(List<RecipePath> mentions, PathUse used) {
    FieldPath path = mentions.get(0).path();
    Optional<FieldPath> nearMiss =
        mentions.stream().flatMap(mention -> used.nearMiss(mention.id()).stream()).findFirst();
    Violation violation =
        new Violation(
            RecipeRules.UNUSED_PATH,
            path,
            mentions.size(),
            mentions.stream().map(RecipePath::where).limit(Tally.SIGHTINGS_KEPT).toList(),
            path
                + " matches nothing in the input"
                + nearMiss.map(field -> ", but " + field + " does, and is not dropped").orElse(""));
    return nearMiss
        .map(field -> violation.withAdvice("write drop " + field))
        .orElseGet(violation::asAdvisory);
  }
}
