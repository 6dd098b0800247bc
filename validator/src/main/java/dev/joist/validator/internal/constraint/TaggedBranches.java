package dev.joist.validator.internal.constraint;

import dev.joist.shaded.com.networknt.schema.Error;
import dev.joist.shaded.com.networknt.schema.path.NodePath;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Picks the errors worth reporting when an object meets no branch of its {@code oneOf} or {@code
 * anyOf}. json-schema-validator gives those of every branch. But if a field such as {@code "kind":
 * "card"} says which branch is meant, the errors of the others would only mislead.
 */
final class TaggedBranches {
  private static final Set<Object> CHOICES = Set.of("oneOf", "anyOf");

  private TaggedBranches() {}

  /**
   * Returns only the errors of the branches whose tags fit, if the tags rule out some branches but
   * not all.
   */
  static List<Error> relevant(List<Error> errors) {
    if (errors.isEmpty()) {
      return errors;
    }
    Set<String> ruledOut =
        errors.stream()
            .filter(TaggedBranches::isOfATag)
            .flatMap(error -> branchOf(error).stream())
            .collect(Collectors.toSet());
    List<Error> meant =
        errors.stream()
            .filter(
                error -> branchOf(error).filter(branch -> !ruledOut.contains(branch)).isPresent())
            .toList();
    return ruledOut.isEmpty() || meant.isEmpty()
        ? errors
        : errors.stream()
            .filter(
                error ->
                    meant.contains(error)
                        || !CHOICES.contains(error.getEvaluationPath().getElement(0)))
            .toList();
  }

  private static boolean isOfATag(Error error) {
    return error.getInstanceLocation().getNameCount() == 1
        && Set.of("const", "enum").contains(error.getKeyword());
  }

  /** Returns the branch that an error is of, such as {@code oneOf/1}. */
  private static Optional<String> branchOf(Error error) {
    NodePath path = error.getEvaluationPath();
    return path.getNameCount() > 2 && CHOICES.contains(path.getElement(0))
        ? Optional.of(path.getElement(0) + "/" + path.getElement(1))
        : Optional.empty();
  }
}
