package dev.joist.validator.internal.constraint;

import dev.joist.shaded.com.networknt.schema.Error;
import dev.joist.shaded.com.networknt.schema.path.NodePath;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Picks the errors worth reporting when an object meets no branch of its {@code oneOf} or {@code
 * anyOf}. json-schema-validator gives those of every branch. But if a field such as {@code "kind":
 * "card"}, or the keys that the object has, say which branch is meant, the errors of the others
 * would only mislead.
 */
final class TaggedBranches {
  private static final Set<Object> CHOICES = Set.of("oneOf", "anyOf");

  private TaggedBranches() {}

  /**
   * Returns only the errors of the branches that are meant, if some branches can be ruled out but
   * not all.
   *
   * @param isReportedElsewhere tests for an error that Joist's own check of types and keys also
   *     finds
   */
  static List<Error> relevant(List<Error> errors, Predicate<Error> isReportedElsewhere) {
    if (errors.isEmpty()) {
      return errors;
    }
    Set<String> meant = branchesWith(errors, error -> true);
    int all = meant.size();
    for (Predicate<Error> rulesOut :
        List.<Predicate<Error>>of(TaggedBranches::isOfATag, TaggedBranches::isOfAMissingKey)) {
      Set<String> ruledOut = branchesWith(errors, rulesOut);
      if (!ruledOut.containsAll(meant)) {
        meant.removeAll(ruledOut);
      }
    }
    // A oneOf also fails if two branches are met. Those have no errors, and so must not go
    // unnoticed here.
    boolean isAmbiguous =
        errors.stream()
            .anyMatch(
                error ->
                    isOfAChoice(error)
                        && error.getEvaluationPath().getNameCount() == 1
                        && error.getSchemaNode().size() > all);
    return meant.size() == all || isAmbiguous
        ? errors
        : errors.stream()
            .filter(
                error ->
                    !isOfAChoice(error)
                        || (branchOf(error).filter(meant::contains).isPresent()
                            && !isReportedElsewhere.test(error)))
            .toList();
  }

  private static Set<String> branchesWith(List<Error> errors, Predicate<Error> test) {
    return errors.stream()
        .filter(test)
        .flatMap(error -> branchOf(error).stream())
        .collect(Collectors.toCollection(HashSet::new));
  }

  private static boolean isOfATag(Error error) {
    return error.getInstanceLocation().getNameCount() == 1
        && Set.of("const", "enum").contains(error.getKeyword());
  }

  private static boolean isOfAMissingKey(Error error) {
    return error.getInstanceLocation().getNameCount() == 0 && "required".equals(error.getKeyword());
  }

  private static boolean isOfAChoice(Error error) {
    return CHOICES.contains(error.getEvaluationPath().getElement(0));
  }

  /** Returns the branch that an error is of, such as {@code oneOf/1}. */
  private static Optional<String> branchOf(Error error) {
    NodePath path = error.getEvaluationPath();
    return path.getNameCount() > 2 && isOfAChoice(error)
        ? Optional.of(path.getElement(0) + "/" + path.getElement(1))
        : Optional.empty();
  }
}
