package dev.joist.recipe.internal.step;

import dev.joist.core.text.Option;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.recipe.internal.run.Childless;
import dev.joist.recipe.internal.run.Program;
import dev.joist.recipe.internal.run.Step;
import dev.joist.recipe.internal.syntax.Cursor;
import dev.joist.recipe.internal.syntax.RecipeText;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compiles the text of one or more recipes into a {@link Program}. A recipe is a list of steps,
 * such as {@code drop} and {@code rename}, that transform each record.
 */
public final class RecipeParser {
  /**
   * Everything that a program is compiled from. A program is serialized as its source, and compiled
   * again on the receiving machine.
   *
   * @param deleteWhen the condition of {@code --delete-when}, or null if there is none. It becomes
   *     a last step, {@link Tombstone}, which turns each matching row into a request to delete its
   *     primary key.
   * @param parentKey the key of a record that makes no row and is to delete its earlier rows; empty
   *     if no record does
   * @param kept the fields that a row keeps when it meets that condition
   */
  public record Source(
      List<RecipeText> recipes,
      @Nullable String deleteWhen,
      List<FieldPath> parentKey,
      List<FieldPath> kept,
      @Nullable Instant start)
      implements Program.Source {
    /** Creates the source of a program that belongs to no run yet. */
    public Source(
        List<RecipeText> recipes,
        @Nullable String deleteWhen,
        List<FieldPath> parentKey,
        List<FieldPath> kept) {
      this(recipes, deleteWhen, parentKey, kept, /* start= */ null);
    }

    @Override
    public Source startingAt(Instant time) {
      return new Source(recipes, deleteWhen, parentKey, kept, time);
    }

    @Override
    public Program then(Program.Source next) {
      Source later = (Source) next;
      return parse(
          new Source(
              Stream.concat(recipes.stream(), later.recipes.stream()).toList(),
              later.deleteWhen,
              later.parentKey,
              later.kept));
    }

    @Override
    public Optional<String> recipeHash() {
      return recipes.isEmpty() ? Optional.empty() : Optional.of(RecipeText.hash(recipes));
    }

    @Override
    public boolean includesRecipes(String hash) {
      return IntStream.range(0, recipes.size())
          .anyMatch(
              from ->
                  IntStream.rangeClosed(from + 1, recipes.size())
                      .anyMatch(to -> RecipeText.hash(recipes.subList(from, to)).equals(hash)));
    }

    private Object readResolve() {
      return parse(this);
    }
  }

  private RecipeParser() {}

  public static Program parse(RecipeText recipe) {
    return parse(new Source(List.of(recipe), null, List.of(), List.of()));
  }

  public static Program parse(Source source) {
    Cursor cursor = new Cursor(new RecipeText("recipe", ""));
    List<Program.Line> lines = new ArrayList<>();
    for (RecipeText recipe : source.recipes()) {
      cursor = cursor.continuedIn(recipe);
      // A lookup table that one recipe declares is not visible in the next recipe.
      cursor.tables().clear();
      int stepsBefore = lines.size();
      while (cursor.nextStep()) {
        addLine(
            cursor,
            recipe.name() + ":" + cursor.location(cursor.position()).line(),
            Steps::parse,
            lines);
      }
      if (lines.size() == stepsBefore && !recipe.saysNoStepIsNeeded()) {
        throw new JoistException(
            recipe.name() + " has no step, so it would drop and change nothing");
      }
    }
    if (source.deleteWhen() != null) {
      cursor = cursor.continuedIn(RecipeText.ofOption(Option.DELETE_WHEN, source.deleteWhen()));
      addLine(
          cursor,
          Tombstone.OPTION,
          text -> Optional.of(Tombstone.parse(text, source.kept())),
          lines);
      lines
          .get(lines.size() - 1)
          .paths()
          .forEach(path -> Tombstone.checkIsLeft(path, lines.subList(0, lines.size() - 1)));
    }
    return new Program(
        lines,
        cursor.needsLines(),
        source.parentKey().isEmpty()
            ? null
            : new Childless(
                source.parentKey(), source.kept(), Tombstone.keeping(cursor, source.kept())),
        source);
  }

  private static void addLine(
      Cursor cursor,
      String place,
      Function<Cursor, Optional<Step>> parser,
      List<Program.Line> lines) {
    int pathsBefore = cursor.mentioned().size();
    parser
        .apply(cursor)
        .ifPresent(
            step ->
                lines.add(
                    new Program.Line(
                        step, place, cursor.mentioned().stream().skip(pathsBefore).toList())));
    if (!cursor.atEndOfStep()) {
      throw cursor.fault(
          cursor.position(),
          "the step should end here; a line that is indented continues the one above");
    }
  }
}
