package dev.joist.inference.rule;

import dev.joist.inference.shape.Shape;
import dev.joist.inference.shape.Trait;
import dev.joist.inference.typing.Site;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Recognises the type wrappers in MongoDB and DynamoDB exports, such as an object with the single
 * key {@code $oid}. Left as they are, the wrappers would each become a struct.
 */
final class TaggedValues {
  private static final Set<String> MONGO =
      Set.of("$oid", "$date", "$numberInt", "$numberLong", "$numberDouble", "$numberDecimal");
  private static final Set<String> DYNAMO =
      Set.of("S", "N", "B", "BOOL", "NULL", "M", "L", "SS", "NS", "BS");

  private TaggedValues() {}

  /**
   * Returns a note that recommends unwrapping the values with {@code untag}. That is a step in a
   * recipe, the user's script that transforms records. Returns empty if the input has no MongoDB or
   * DynamoDB wrappers.
   */
  static Optional<String> note(Site record) {
    List<Site> fields = record.withDescendants();
    if (count(fields, MONGO) > 0) {
      return Optional.of(note("MongoDB's Extended JSON", "mongo"));
    }
    // Require two DynamoDB fields, since a single object with just the key N or S can be a
    // coincidence.
    return count(fields, DYNAMO) > 1
        ? Optional.of(note("DynamoDB's JSON", "dynamodb"))
        : Optional.empty();
  }

  private static String note(String what, String system) {
    return "the input has "
        + what
        + "; "
        + Advice.step("untag " + system)
        + " makes plain values of it";
  }

  private static long count(List<Site> fields, Set<String> tags) {
    return fields.stream()
        .map(Site::shape)
        .filter(
            shape ->
                !shape.members().isEmpty()
                    && tags.containsAll(shape.members().keySet())
                    && shape.members().values().stream().mapToLong(Shape::present).sum()
                        == shape.count(Trait.OBJECT))
        .count();
  }
}
