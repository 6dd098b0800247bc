package dev.joist.recipe.internal.suggest;

import dev.joist.core.Kind;
import dev.joist.core.tape.Limits;
import dev.joist.core.text.Quoting;
import dev.joist.core.text.Words;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.Result;
import dev.joist.inference.rule.SparseObject;
import dev.joist.inference.shape.Shape;
import dev.joist.inference.shape.Trait;
import dev.joist.inference.typing.Site;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Generates recipe steps, such as {@code cast a as string}, to fix the validation errors from one
 * scan of the input. It walks a tree of {@link Site} objects. A site is one field's path, with that
 * field's statistics ({@link Shape}) and inferred type.
 *
 * <p>A step that restructures a field changes the paths inside it. So errors inside such a field
 * are not fixed until the caller scans the input again.
 */
final class FixSteps {
  private static final Set<Kind> SCALARS = Set.of(Kind.BOOLEAN, Kind.NUMBER, Kind.STRING);
  private static final int LINE_WIDTH = 100;

  private final List<Finding> all;
  private final Map<FieldPath, Map<String, Finding>> errors = new HashMap<>();
  private final Map<FieldPath, SparseObject> sparse = new LinkedHashMap<>();
  private final boolean gentle;
  private final StringBuilder steps = new StringBuilder();
  private final StringBuilder renames = new StringBuilder();
  private final List<String> mostlyNull = new ArrayList<>();
  private final List<String> empty = new ArrayList<>();

  /**
   * Prepares to fix the errors of a validation result.
   *
   * @param gentle whether to prefer the fixes that keep a field's structure: {@code wrap}, {@code
   *     box}, {@code entries} and {@code omit empty}. If false, the field is cast to JSON text
   *     instead. Pass false if those fixes fail. The first three add a level of nesting, which can
   *     exceed the nesting limit. {@code omit empty} leaves no fields if the input has only empty
   *     values.
   */
  FixSteps(Result result, boolean gentle) {
    this.gentle = gentle;
    all = result.errors();
    all.forEach(
        finding ->
            errors
                .computeIfAbsent(finding.path(), path -> new HashMap<>())
                .put(finding.rule(), finding));
  }

  String forRecord(Site record) {
    SparseObject.in(record, all).forEach(object -> sparse.put(object.site().path(), object));
    if (!record.hasTooManyColumns()) {
      cureMembers(record);
    } else if (sparse.isEmpty()) {
      reduceColumns(record);
    } else {
      sparse.values().forEach(this::castWhole);
    }
    omit(
        "nulls",
        mostlyNull,
        "These are always or nearly always null. Parquet stores an absent key the same way");
    omit(
        "empty",
        empty,
        "These are sometimes or always empty. The step removes only the empty values");
    // Every step refers to fields by their original names, and a rename would break the steps after
    // it. So put the "rename" steps last, and rename a nested field before its parent.
    return steps.append(renames).toString();
  }

  private void cure(Site site) {
    String path = site.path().toString();
    Optional<Finding> untyped = error(site, "untyped-field");
    if (error(site, "null-density").isPresent()
        || (untyped.isPresent() && site.shape().kinds().isEmpty())) {
      mostlyNull.add(path);
    }
    untyped
        .filter(finding -> !site.shape().kinds().isEmpty())
        .ifPresent(finding -> forEmpty(site, finding));
    error(site, "union").ifPresent(finding -> forUnion(site, finding));
    error(site, "number-range")
        .ifPresent(finding -> add(steps, finding.message(), "cast " + path + " as string"));
    error(site, "dynamic-keys")
        .ifPresent(finding -> add(steps, finding.message(), nestingStepOrJson("entries", site)));
    if (sparse.containsKey(site.path())) {
      castWhole(sparse.get(site.path()));
      return;
    }
    switch (site.type().form()) {
      case LEAF -> {}
      case STRUCT -> cureMembers(site);
      case LIST -> cureList(site, site.children().get(0));
      case MAP -> {
        if (error(site, "dynamic-keys").isEmpty()) {
          cure(site.children().get(0));
        }
      }
    }
  }

  private void cureList(Site list, Site element) {
    Optional<Finding> untyped =
        error(element, "untyped-field").filter(finding -> element.shape().kinds().isEmpty());
    Optional<Finding> boxable =
        error(element, "nested-list").or(() -> error(element, "null-element"));
    if (untyped.isPresent() && element.shape().present() == 0) {
      forEmpty(list, untyped.get());
    } else if (untyped.isPresent()) {
      add(steps, untyped.get().message(), asJson(list));
    } else if (boxable.isPresent()) {
      add(steps, boxable.get().message(), nestingStepOrJson("box", list));
    } else {
      cure(element);
    }
  }

  private void cureMembers(Site object) {
    object.children().forEach(this::cure);
    Set<String> taken = new HashSet<>();
    object
        .children()
        .forEach(member -> taken.add(member.key().orElseThrow().toLowerCase(Locale.ROOT)));
    for (Site member : object.children()) {
      // A field with no inferred type, such as one that is always null, is omitted from the output,
      // so it needs no "rename" step.
      error(member, "key-name")
          .filter(finding -> member.isTyped())
          .ifPresent(
              finding ->
                  add(
                      renames,
                      finding.message(),
                      "rename " + member.path() + " to " + freeName(member, taken)));
    }
  }

  private void castWhole(SparseObject object) {
    Site site = object.site();
    add(
        steps,
        site.path()
            + " holds few of its "
            + Words.number(site.children().size())
            + " keys at a time, and has "
            + Words.count(object.findings(), "error")
            + " inside",
        asJson(site));
  }

  private void forEmpty(Site site, Finding finding) {
    if (gentle && site.isKeyed()) {
      empty.add(site.path().toString());
      if (site.shape().count(Trait.NULL) > 0 && !mostlyNull.contains(site.path().toString())) {
        mostlyNull.add(site.path().toString());
      }
    } else {
      add(steps, finding.message(), asJson(site));
    }
  }

  private void forUnion(Site site, Finding finding) {
    Set<Kind> kinds = site.shape().kinds();
    // PHP writes an empty object as [], so a field that mixes objects with empty lists only needs
    // an "omit empty" step.
    if (gentle
        && site.isKeyed()
        && kinds.equals(Set.of(Kind.OBJECT, Kind.LIST))
        && site.shape().elements().present() == 0) {
      empty.add(site.path().toString());
      return;
    }
    if (SCALARS.containsAll(kinds)) {
      add(steps, finding.message(), "cast " + site.path() + " as string");
      return;
    }
    // A field that mixes lists with single values, such as [1, 2] and 3, can be fixed by a "wrap"
    // step, which turns 3 into [3]. That works if the single values and the list elements all have
    // one JSON type, or are all scalars. Otherwise cast the field to JSON text.
    boolean hasLists = kinds.remove(Kind.LIST);
    kinds.addAll(site.shape().elements().kinds());
    add(
        steps,
        finding.message(),
        hasLists && (kinds.size() == 1 || SCALARS.containsAll(kinds))
            ? nestingStepOrJson("wrap", site)
            : asJson(site));
  }

  /**
   * Adds one {@code omit nulls} or {@code omit empty} step that lists all the paths, in lines of
   * about 100 characters. Adds nothing if there are no paths.
   */
  private void omit(String which, List<String> paths, String why) {
    StringBuilder step = new StringBuilder("omit " + which);
    for (int i = 0; i < paths.size(); i++) {
      boolean full =
          i > 0 && step.length() - step.lastIndexOf("\n") + paths.get(i).length() > LINE_WIDTH;
      step.append(i > 0 ? "," : "").append(full ? "\n  " : " ").append(paths.get(i));
    }
    if (!paths.isEmpty()) {
      add(steps, why, step.toString());
    }
  }

  /**
   * Adds recipe steps for an input that has too many columns. The first choice is an {@code
   * entries} step, which turns the widest nested object into a list of key-value pairs. That object
   * must have more than {@link Shape#MOST_FIXED_KEYS} keys. Otherwise top-level fields are cast to
   * JSON text, widest first, until the input is within the column limit.
   */
  private void reduceColumns(Site record) {
    String why = "The input has more than 10,000 columns";
    Optional<Site> widest =
        record.withDescendants().stream()
            .skip(1)
            .max(Comparator.comparingInt(site -> site.children().size()));
    if (widest.filter(site -> site.children().size() > Shape.MOST_FIXED_KEYS).isPresent()) {
      add(steps, why, nestingStepOrJson("entries", widest.orElseThrow()));
      return;
    }
    int excess = record.columns() - Limits.COLUMNS;
    for (Site field :
        record.children().stream()
            .sorted(Comparator.comparingInt(Site::columns).reversed())
            .toList()) {
      if (excess > 0 && field.columns() > 1) {
        add(steps, why, asJson(field));
        excess -= field.columns() - 1;
      }
    }
  }

  private String nestingStepOrJson(String step, Site site) {
    return gentle ? step + " " + site.path() : asJson(site);
  }

  private Optional<Finding> error(Site site, String rule) {
    return Optional.ofNullable(errors.getOrDefault(site.path(), Map.of()).get(rule));
  }

  private static String asJson(Site site) {
    return "cast " + site.path() + " as json";
  }

  private static FieldPath freeName(Site member, Set<String> taken) {
    String trimmed =
        member
            .key()
            .orElseThrow()
            .replaceAll("^[\\p{javaWhitespace}\\p{Z}]+|[\\p{javaWhitespace}\\p{Z}]+$", "");
    String stem = trimmed.isEmpty() ? "unnamed" : trimmed;
    String name = stem;
    for (int number = 2; !taken.add(name.toLowerCase(Locale.ROOT)); number++) {
      name = stem + "_" + number;
    }
    return FieldPath.ROOT.key(name);
  }

  private static void add(StringBuilder out, String why, String step) {
    out.append(commented(why, step));
  }

  /** Returns a step as a recipe has it, after an empty line and a comment. */
  static String commented(String why, String step) {
    return "\n# " + Quoting.printable(why) + ".\n" + step + "\n";
  }
}
