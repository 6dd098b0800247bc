package dev.joist.iceberg.internal.ledger;

import dev.joist.inference.Finding;
import dev.joist.inference.scan.FindingKey;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The files that {@code --keep-going} keeps out of a load.
 *
 * @param postponed those of the files that may pass unchanged: in a smaller batch, or once other
 *     files have come
 * @param errors the errors that this load found in them. A file that an earlier batch of {@code
 *     --follow} left out is not read again, and so has none
 * @param notes what else explains why they are left out
 */
public record LeftOutFiles(
    List<InputFile> files, List<InputFile> postponed, List<Finding> errors, List<String> notes) {
  public static final LeftOutFiles NONE = of(List.of());

  public static LeftOutFiles of(List<InputFile> files) {
    return new LeftOutFiles(files, List.of(), List.of(), List.of());
  }

  /** Adds more files. An error of a rule and path that is known already is not repeated. */
  LeftOutFiles and(LeftOutFiles more) {
    Map<FindingKey, Finding> distinct = new LinkedHashMap<>();
    Stream.concat(errors.stream(), more.errors.stream())
        .forEach(error -> distinct.putIfAbsent(FindingKey.of(error), error));
    return new LeftOutFiles(
        Stream.concat(files.stream(), more.files.stream()).toList(),
        Stream.concat(postponed.stream(), more.postponed.stream()).toList(),
        List.copyOf(distinct.values()),
        Stream.concat(notes.stream(), more.notes.stream()).distinct().toList());
  }

  /** Returns the files that need not be read again until they change. */
  public List<InputFile> faulty() {
    return files.stream().filter(Predicate.not(new HashSet<>(postponed)::contains)).toList();
  }
}
