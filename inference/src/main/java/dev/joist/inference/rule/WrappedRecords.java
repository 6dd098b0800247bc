package dev.joist.inference.rule;

import dev.joist.core.Kind;
import dev.joist.core.text.Option;
import dev.joist.core.text.Words;
import dev.joist.inference.FieldPath;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.shape.Shape;
import dev.joist.inference.shape.Trait;
import dev.joist.inference.typing.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The place of the real records, in an input whose files are each one object around them: {@code
 * {"data": [...]}}, or {@code {"u1": {...}, "u2": {...}}}.
 *
 * @param path the value for {@code --records}
 * @param leftOut the fields that lie beside the records
 * @param keyIsTaken whether the records have a field of the name that their keys would get
 */
public record WrappedRecords(FieldPath path, List<FieldPath> leftOut, boolean keyIsTaken) {
  private static final int MOST_NAMED = 5;

  /** Returns where the records seem to be, unless they are at the top. */
  public static Optional<WrappedRecords> in(Site root, Evidence evidence) {
    int files = evidence.filesWithRecords().size();
    if (files == 0 || evidence.counts().all() != files || evidence.sources().syntax().isWrapped()) {
      return Optional.empty();
    }
    return evidence
        .mainList()
        .or(() -> search(root.shape(), FieldPath.ROOT, values(root.shape()), files))
        .map(
            path -> {
              List<FieldPath> beside = new ArrayList<>();
              addFieldsBeside(
                  root, path.last() == FieldPath.Each.MAP_VALUE ? path.parent() : path, beside);
              return new WrappedRecords(
                  path,
                  beside,
                  path.last() == FieldPath.Each.MAP_VALUE && hasKey(root.shape(), path.parent()));
            });
  }

  /** Returns the fields beside the records, for a message. */
  public String namesLeftOut() {
    List<String> names = leftOut.stream().map(FieldPath::toString).toList();
    return Words.list(
        names.size() <= MOST_NAMED
            ? names
            : List.of(
                String.join(", ", names.subList(0, MOST_NAMED - 1)),
                Words.number(names.size() - MOST_NAMED + 1) + " more"),
        "and");
  }

  String note() {
    return (path.last() == FieldPath.Each.MAP_VALUE
            ? "each file is one object whose keys are ids; for a row for each id"
            : "each file is one object around a list of objects; for a row for each of those")
        + (leftOut.isEmpty() ? "" : ", without " + namesLeftOut())
        + ", add "
        + Option.RECORDS.toPaste(path)
        + (keyIsTaken ? " " + Option.RECORDS_KEY.toPaste("record_key") : "");
  }

  /** Looks for a list of objects, or an object keyed by id, that has most of the input's values. */
  private static Optional<FieldPath> search(Shape field, FieldPath path, long all, int files) {
    if (2 * values(field) <= all || field.present() != files) {
      return Optional.empty();
    }
    // One of several files may well be a record with a list inside, so for them only a list that is
    // nearly all of the text counts.
    if (files == 1
        && field.kinds().equals(Set.of(Kind.LIST))
        && field.elements().count(Trait.OBJECT) > 1) {
      return Optional.of(path);
    }
    if (isKeyedById(field, files)) {
      return Optional.of(path.mapValue());
    }
    return field.members().entrySet().stream()
        .flatMap(
            member -> search(member.getValue(), path.key(member.getKey()), all, files).stream())
        .findFirst();
  }

  /**
   * Returns whether an object's values are all objects of one sort. Ids differ from file to file,
   * which the names of fields do not.
   */
  private static boolean isKeyedById(Shape object, int files) {
    Shape values = object.memberValues();
    long count = values.count(Trait.OBJECT);
    return count > files
        && count == values.present()
        && values.members().values().stream().anyMatch(field -> 2 * field.present() > count)
        && (files == 1 || object.isFolded() || 2L * object.members().size() > count);
  }

  private static boolean hasKey(Shape root, FieldPath object) {
    Shape shape = root;
    for (FieldPath.Step step : object.steps()) {
      shape = shape.member(((FieldPath.Key) step).name());
    }
    return shape.memberValues().members().containsKey("key");
  }

  private static long values(Shape field) {
    long inside =
        field.isFolded()
            ? values(field.memberValues())
            : field.members().values().stream().mapToLong(WrappedRecords::values).sum();
    return field.present() + inside + (field.count(Trait.LIST) > 0 ? values(field.elements()) : 0);
  }

  private static void addFieldsBeside(Site object, FieldPath records, List<FieldPath> beside) {
    for (Site field : object.path().equals(records) ? List.<Site>of() : object.children()) {
      if (records.startsWith(field.path())) {
        addFieldsBeside(field, records, beside);
      } else {
        beside.add(field.path());
      }
    }
  }
}
