package dev.joist.recipe.internal.run;

import static java.util.Objects.requireNonNullElseGet;

import dev.joist.core.tape.Records;
import dev.joist.core.tape.Tape;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.Type;
import dev.joist.inference.scan.FaultSink;
import dev.joist.inference.scan.PathUse;
import dev.joist.inference.scan.Provenance;
import dev.joist.inference.scan.Reshaper;
import java.io.Serializable;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A compiled recipe: a list of steps, such as {@code drop} and {@code rename}, that transform each
 * record.
 */
public final class Program implements Reshaper, Serializable {
  private static final long serialVersionUID = 1L;

  /**
   * One compiled recipe step.
   *
   * @param place where the recipe has this step, as {@code file:line}, for error messages
   * @param paths the field paths that the step reads
   */
  public record Line(Step step, String place, List<RecipePath> paths) {}

  /** The recipe texts that a program is compiled from. */
  public interface Source extends Serializable {
    /** Compiles these texts, followed by those of {@code next}. */
    Program then(Source next);

    /**
     * Returns a hash of these recipe texts, for {@link Reshaper#recipeHash}, or empty if this
     * source holds no recipe text.
     */
    Optional<String> recipeHash();

    /** See {@link Reshaper#includesRecipes}. */
    boolean includesRecipes(String hash);

    /** Returns the time at which the run started; null if the program belongs to no run yet. */
    @Nullable Instant start();

    Source startingAt(Instant start);
  }

  private final transient List<Line> lines;

  private final transient Map<FieldPath, List<String>> keyOrder = new HashMap<>();

  private final boolean needsLines;
  private final transient @Nullable Childless childless;
  private final Source source;

  /**
   * Creates a program. Serializing a program writes only {@code source}, its recipe texts, which
   * are compiled again on deserialization.
   */
  public Program(
      List<Line> lines, boolean needsLines, @Nullable Childless childless, Source source) {
    this.childless = childless;
    this.needsLines = needsLines;
    this.source = source;
    this.lines = List.copyOf(lines);

    lines.forEach(line -> line.step().order(keyOrder));
  }

  public Source source() {
    return source;
  }

  @Override
  public Optional<Reshaped> apply(
      Tape tape, Records records, Provenance from, FaultSink faults, long mostWeight) {
    return new Run(
            lines,
            childless,
            tape,
            from,
            requireNonNullElseGet(source.start(), Instant::now),
            faults)
        .reshape(records, mostWeight);
  }

  @Override
  public List<Finding> unused(PathUse used) {
    return UnusedPaths.findings(lines, used);
  }

  @Override
  public List<String> keyOrder(FieldPath object) {
    return keyOrder.getOrDefault(object, List.of());
  }

  @Override
  public boolean needsLines() {
    return needsLines;
  }

  @Override
  public boolean passesOverNulls() {
    return lines.stream().anyMatch(line -> line.step().passesOverNulls());
  }

  @Override
  public Reshaper then(Reshaper next) {
    return next instanceof Program program ? source.then(program.source) : this;
  }

  @Override
  public Optional<String> recipeHash() {
    return source.recipeHash();
  }

  @Override
  public boolean includesRecipes(String hash) {
    return source.includesRecipes(hash);
  }

  @Override
  public Optional<FieldPath> destinationOf(FieldPath field) {
    Optional<FieldPath> place = Optional.of(field);
    for (Line line : lines) {
      place = place.flatMap(line.step()::destinationOf);
    }
    return place;
  }

  @Override
  public Optional<Type> castOf(FieldPath field) {
    Optional<Type> type = Optional.empty();
    for (Line line : lines) {
      Optional<Type> cast = line.step().castOf(field);
      if (cast.isPresent()) {
        type = cast;
      } else if (!line.step().destinationOf(field).equals(Optional.of(field))) {
        return Optional.empty();
      }
    }
    return type;
  }

  /** The result runs only in this process, since it would be serialized with all its steps. */
  @Override
  public Optional<Reshaper> onlyFor(List<FieldPath> fields) {
    List<Line> needed =
        lines.stream()
            .filter(
                line ->
                    fields.stream()
                        .anyMatch(
                            field -> !line.step().destinationOf(field).equals(Optional.of(field))))
            .toList();
    boolean readsOthers =
        needed.stream()
            .flatMap(line -> line.paths().stream())
            .map(RecipePath::path)
            .anyMatch(
                read ->
                    !read.isPattern()
                        && fields.stream().noneMatch(field -> field.startsWith(read)));
    return readsOthers
        ? Optional.empty()
        : Optional.of(new Program(needed, needsLines, /* childless= */ null, source));
  }

  @Override
  public Reshaper started() {
    return source.start() != null
        ? this
        : new Program(
            lines,
            needsLines,
            childless,
            source.startingAt(Instant.now().truncatedTo(ChronoUnit.MICROS)));
  }

  private Object writeReplace() {
    return source;
  }
}
