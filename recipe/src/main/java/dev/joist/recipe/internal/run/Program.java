package dev.joist.recipe.internal.run;

import dev.joist.core.tape.Records;
import dev.joist.core.tape.Tape;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.scan.FaultSink;
import dev.joist.inference.scan.PathUse;
import dev.joist.inference.scan.Provenance;
import dev.joist.inference.scan.Reshaper;
import dev.joist.inference.shape.Tally;
import dev.joist.validator.rule.UnusedPath;
import java.io.Serializable;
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

  private final boolean needsLines;
  private final Serializable source;

  /** Creates a program that is sent to other machines as its {@code source}. */
  public Program(List<Line> lines, boolean needsLines, Serializable source) {
    this.needsLines = needsLines;
    this.source = source;
    this.lines = List.copyOf(lines);

    lines.forEach(line -> line.step().order(keyOrder));
  }

  public Serializable source() {
    return source;
  }

  @Override
  public Optional<Reshaped> apply(
      Tape tape, Records records, Provenance from, FaultSink faults, long mostWeight) {
    return new Run(lines, tape, from, faults).reshape(records, mostWeight);
  }

  @Override
  public List<Finding> unused(PathUse used) {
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

  @Override
  public boolean needsLines() {
    return needsLines;
  }

  private Object writeReplace() {
    return source;
  }

  private static Finding unused(List<RecipePath> mentions, PathUse used) {
    FieldPath path = mentions.get(0).path();
    Optional<FieldPath> nearMiss =
        mentions.stream().flatMap(mention -> used.nearMiss(mention.id()).stream()).findFirst();
    Finding finding =
        new Finding(
            UnusedPath.DOC,
            path,
            mentions.size(),
            mentions.stream().map(RecipePath::where).limit(Tally.SIGHTINGS_KEPT).toList(),
            path
                + " matches nothing in the input"
                + nearMiss.map(field -> ", but " + field + " does, and is not dropped").orElse(""));
    if (nearMiss.isEmpty() && mentions.get(0).quoted()) {
      return finding
          .withFix(finding.fix() + "; text goes in single quotes, and a key in double ones")
          .asWarning();
    }
    return nearMiss
        .map(field -> finding.withFix("write drop " + field))
        .orElseGet(finding::asWarning);
  }
}
