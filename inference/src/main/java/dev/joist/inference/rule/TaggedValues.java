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
public final class TaggedValues {
  private static final Set<String> MONGO =
      Set.of("$oid", "$date", "$numberInt", "$numberLong", "$numberDouble", "$numberDecimal");
  private static final Set<String> DYNAMO =
      Set.of("S", "N", "B", "BOOL", "NULL", "M", "L", "SS", "NS", "BS");

  private TaggedValues() {}

  /** A system whose exports wrap their values. */
  public record Export(String system, String notation) {
    /** Returns the recipe step that unwraps the values. */
    public String step() {
      return "untag " + system;
    }

    String note() {
      return "the input has " + notation + "; " + Advice.step(step()) + " makes plain values of it";
    }
  }

  /** Returns the system whose wrappers the input has, if any. */
  public static Optional<Export> in(Site record) {
    List<Site> fields = record.withDescendants();
    if (count(fields, MONGO) > 0) {
      return Optional.of(new Export("mongo", "MongoDB's Extended JSON"));
    }
    // Require two DynamoDB fields, since a single object with just the key N or S can be a
    // coincidence.
    return count(fields, DYNAMO) > 1
        ? Optional.of(new Export("dynamodb", "DynamoDB's JSON"))
        : Optional.empty();
  }

  /**
   * Returns whether some values still look like DynamoDB's wrappers. If they do after {@code
   * untag}, the likeness was a coincidence.
   */
  public static boolean remainIn(Site record) {
    return count(record.withDescendants(), DYNAMO) > 0;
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
