package dev.joist.recipe.internal.run;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Location;
import dev.joist.inference.spi.rule.Violation;
import dev.joist.inference.spi.scan.Charge;
import dev.joist.inference.spi.scan.FaultSink;
import dev.joist.inference.spi.scan.Reshaper;
import dev.joist.inference.spi.shape.Tally;
import dev.joist.inference.spi.tape.Records;
import dev.joist.inference.spi.tape.Tape;
import dev.joist.recipe.internal.syntax.RecipeParser;
import dev.joist.recipe.internal.syntax.RecipeText;
import dev.joist.recipe.internal.value.Held;
import dev.joist.recipe.internal.value.StepFailure;
import dev.joist.recipe.internal.value.Value;
import dev.joist.validator.spi.RecipeRules;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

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
  public Reshaped apply(Tape tape, Records records, FaultSink faults) {
    Run run = new Run(tape);
    for (int record = 0; record < records.count(); record++) {
      try {
        run.reshape(records, record);
      } catch (StepFailure failure) {
        Line line = lines.get(run.line);
        Charge charge =
            Charge.strict(RecipeRules.RECIPE, line.step().target(), RecipeRules.RECIPE.remedy());
        faults.add(
            charge,
            record,
            failure.token(records.token(record)),
            () -> failure.getMessage() + ", at " + line.place());
      }
    }
    return new Reshaped(run.written, run.context.filtered, run.used);
  }

  @Override
  public List<Violation> unused(BitSet used) {
    Map<FieldPath, List<Location>> mentions = new LinkedHashMap<>();
    lines.stream()
        .flatMap(line -> line.paths().stream())
        .filter(path -> !used.get(path.id()))
        .forEach(
            path ->
                mentions.computeIfAbsent(path.path(), key -> new ArrayList<>()).add(path.where()));
    List<Violation> violations = new ArrayList<>();
    mentions.forEach(
        (path, places) ->
            violations.add(
                new Violation(
                    RecipeRules.UNUSED_PATH,
                    path,
                    places.size(),
                    places.stream().limit(Tally.SIGHTINGS_KEPT).toList(),
                    path + " matches nothing in the input")));
    return violations;
  }

  @Override
  public List<String> keyOrder(FieldPath object) {
    return keyOrder.getOrDefault(object, List.of());
  }

  /** Another machine gets the text, and compiles it again. */
  private Object readResolve() {
    return RecipeParser.parse(source);
  }

  /** The recipe at work on one tape. */
  private final class Run {
    final Context context;
    final BitSet used = new BitSet();
    final Records written = new Records();

    /** The index of the step that is running. */
    int line;

    private final Tape tape;
    private List<Value> rows = new ArrayList<>();
    private List<Value> next = new ArrayList<>();

    Run(Tape tape) {
      this.tape = tape;
      context = new Context(tape);
    }

    /** Writes all the rows of a record, or none. */
    void reshape(Records records, int record) {
      rows.clear();
      rows.add(new Held(tape, records.token(record)));
      for (int index = 0; index < lines.size(); index++) {
        line = index;
        noteUse(lines.get(index).paths());
        applyToAll(lines.get(index).step());
      }
      int[] tokens = new int[rows.size()];
      for (int row = 0; row < tokens.length; row++) {
        tokens[row] = context.writer.write(rows.get(row), records.start(record));
      }
      for (int token : tokens) {
        written.add(token, records.start(record), records.end(record));
      }
    }

    /** A path is used if a row has it, whether or not the step then needs its value. */
    private void noteUse(List<RecipePath> paths) {
      for (int i = 0; i < paths.size(); i++) {
        RecipePath path = paths.get(i);
        if (!used.get(path.id()) && rows.stream().anyMatch(path::matches)) {
          used.set(path.id());
        }
      }
    }

    private void applyToAll(Step step) {
      List<Value> before = rows;
      rows = next;
      next = before;
      rows.clear();
      for (int row = 0; row < before.size(); row++) {
        step.apply(before.get(row), context, rows);
      }
    }
  }
}
