package dev.joist.recipe.internal.step;

import static java.util.Objects.requireNonNull;

import dev.joist.recipe.internal.run.Step;
import dev.joist.recipe.internal.syntax.Cursor;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * The parsers of the recipe steps, by each step's first word. To add a step, add one entry to the
 * map.
 */
public final class Steps {
  private static final String LOOKUP = "lookup";

  private static final Map<String, Function<Cursor, Step>> PARSERS =
      Map.ofEntries(
          Map.entry("select", Select::parse),
          Map.entry("drop", Remove::parseDrop),
          Map.entry("omit", Remove::parseOmit),
          Map.entry("rename", Rename::parse),
          Map.entry("set", Assign::parse),
          Map.entry("where", Where::parse),
          Map.entry("unnest", Unnest::parse),
          Map.entry("lift", Lift::parse),
          Map.entry("wrap", Wrap::parse),
          Map.entry("box", Box::parse),
          Map.entry("entries", Entries::parse),
          Map.entry("cast", Cast::parse),
          Map.entry("parse", Parse::parse),
          Map.entry("untag", Untag::parse),
          Map.entry("flatten", Flatten::parse));

  private Steps() {}

  /**
   * Parses one step. Returns empty for a {@code lookup} declaration, which does nothing to rows.
   */
  public static Optional<Step> parse(Cursor cursor) {
    Set<String> names = new TreeSet<>(PARSERS.keySet());
    names.add(LOOKUP);
    String name = cursor.choice("step", names);
    if (name.equals(LOOKUP)) {
      LookupParser.declare(cursor);
      return Optional.empty();
    }
    return Optional.of(requireNonNull(PARSERS.get(name)).apply(cursor));
  }
}
