package dev.joist.converter.expectation;

import dev.joist.converter.compare.ScannedRows;
import dev.joist.core.text.Names;
import dev.joist.core.text.Option;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.shape.TypeQueries;
import dev.joist.inference.typing.Site;
import dev.joist.validator.rule.UnusedPath;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds the fields that a rule names but the rows lack. Such a rule would pass without checking
 * anything.
 */
final class UnknownFields {
  /** A shorter name is one edit away from too many others. */
  private static final int LEAST_LENGTH_FOR_AN_EDIT = 3;

  private static final int LEAST_LENGTH_FOR_TWO_EDITS = 8;

  private UnknownFields() {}

  /**
   * Returns an error for a field that seems to be misspelled, a warning for any other that is
   * unknown, or empty.
   */
  static Optional<Finding> check(
      FieldPath field, Option option, List<FieldPath> namedBeside, ScannedRows rows) {
    if (rows.evidence().rows() == rows.evidence().counts().tombstones()
        || has(rows.record(), field)
        || rows.evidence().faults().hasAt(field)) {
      return Optional.empty();
    }
    Optional<FieldPath> meant =
        nearMiss(rows.record(), field).filter(other -> !namedBeside.contains(other));
    Finding finding =
        new Finding(
            UnusedPath.DOC,
            field,
            1,
            rows.evidence().start(),
            option
                + " names "
                + field
                + ", which matches nothing in the input"
                + meant.map(other -> ", but " + other + " does").orElse(""));
    return Optional.of(
        meant
            .map(other -> finding.withFix("write " + other))
            .orElse(finding.asWarning())
            .expecting(field.toString()));
  }

  /** Returns whether the rows have a field, or may have it inside a map or JSON text. */
  static boolean has(Site record, FieldPath field) {
    Site nearest = nearestAncestor(record, field);
    return nearest.path().steps().size() == field.steps().size()
        || TypeQueries.isJson(nearest.type())
        || nearest.shape().isFolded();
  }

  /**
   * Returns the field with its first unknown key replaced by a nearly equal one that the rows have
   * there.
   */
  static Optional<FieldPath> nearMiss(Site record, FieldPath field) {
    Site parent = nearestAncestor(record, field);
    int depth = parent.path().steps().size();
    if (depth == field.steps().size()
        || !(field.steps().get(depth) instanceof FieldPath.Key typed)) {
      return Optional.empty();
    }
    Optional<List<FieldPath.Step>> meant =
        TypeQueries.isList(parent.type())
            ? Optional.of(List.of(FieldPath.Each.ELEMENT, typed))
            : parent.children().stream()
                .flatMap(child -> child.key().stream())
                .filter(key -> isNear(typed.name(), key))
                .findFirst()
                .map(key -> List.of(new FieldPath.Key(key)));
    return meant.map(
        replacement ->
            new FieldPath(
                Stream.of(
                        field.steps().subList(0, depth),
                        replacement,
                        field.steps().subList(depth + 1, field.steps().size()))
                    .flatMap(List::stream)
                    .toList()));
  }

  private static Site nearestAncestor(Site record, FieldPath field) {
    Site site = record;
    for (FieldPath.Step step : field.steps()) {
      Optional<Site> child =
          site.children().stream()
              .filter(
                  below ->
                      below.path().last().equals(step)
                          || (step == FieldPath.Each.MAP_VALUE
                              ? below.isKeyed()
                              : step instanceof FieldPath.Key
                                  && below.path().last() == FieldPath.Each.MAP_VALUE))
              .findFirst();
      if (child.isEmpty()) {
        break;
      }
      site = child.get();
    }
    return site;
  }

  private static boolean isNear(String typed, String key) {
    String plain = plain(typed);
    int length = Math.max(plain.length(), plain(key).length());
    return Names.distance(plain, plain(key))
        <= (length >= LEAST_LENGTH_FOR_TWO_EDITS ? 2 : length >= LEAST_LENGTH_FOR_AN_EDIT ? 1 : 0);
  }

  private static String plain(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[-_ ]", "");
  }
}
