package dev.joist.converter.layout;

import dev.joist.converter.key.FieldReader;
import dev.joist.converter.key.OrderBytes;
import dev.joist.core.text.Option;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.shape.TypeQueries;
import dev.joist.inference.typing.Typing;
import java.util.stream.Stream;

/**
 * Checks that the primary key, order-by field and partition fields of a {@link Layout} have
 * suitable types.
 */
public final class LayoutFit {
  /** Marks an exception, as its cause, as one about the types of the layout's fields. */
  private static final class Unfit extends Exception {
    private static final long serialVersionUID = 1L;
  }

  private LayoutFit() {}

  /** Returns whether {@link #check} threw this exception. */
  public static boolean hasThrown(JoistException failure) {
    return failure.getCause() instanceof Unfit;
  }

  /**
   * Throws {@link JoistException} if the layout does not suit the final schema. Does nothing if the
   * data has other errors, which are reported first.
   */
  public static void check(Layout layout, Result verdict, Typing typing, Evidence evidence) {
    // If the data has errors, skip this check so that they are reported first. Errors about
    // partition values are the exception: their real cause may be a partition field of an
    // unsuitable type, and this check reports that cause.
    if (layout.isPlain()
        || verdict.errors().stream().anyMatch(error -> !error.doc().equals(PartitionValues.DOC))) {
      return;
    }
    try {
      checkTypes(layout, (Type.Struct) typing.resolve(evidence).type(), evidence);
    } catch (JoistException e) {
      throw new JoistException(e.template(), new Unfit());
    }
  }

  private static void checkTypes(Layout layout, Type.Struct schema, Evidence evidence) {
    for (FieldPath key : layout.key().fields()) {
      Type type = FieldReader.typeAt(schema, key);
      if (!TypeQueries.isLeaf(type)) {
        throw new JoistException(
            layout.key().option().givenAs(key)
                + " is a "
                + type.label()
                + "; name each of its fields that is part of the key");
      }
    }
    for (FieldPath field : layout.orderFields()) {
      Type order = FieldReader.typeAt(schema, field);
      if (evidence.rows() > 0 && !OrderBytes.takes(order)) {
        throw new JoistException(
            Option.ORDER_BY.givenAs(field)
                + " is of type "
                + order.label()
                + ", which has no order; name a number, a time or a string");
      }
    }
    // Skip the check of partition fields if the input consists only of deletions (tombstones). A
    // deletion carries its primary key but no partition fields, so the schema would lack them.
    if (evidence.rows() == 0 || evidence.counts().tombstones() < evidence.rows()) {
      layout.partitioning().checkFits(schema);
    }
  }

  /**
   * Returns whether every row of a scan has a key and an order that can be compared, although the
   * input may have other errors.
   */
  public static boolean hasUsableKeys(Layout layout, Evidence evidence, Type.Struct schema) {
    boolean mayLackValues =
        evidence.faults().hasFailed()
            && layout.keyAndOrder().stream()
                .flatMap(field -> Stream.concat(field.ancestors().stream(), Stream.of(field)))
                .anyMatch(evidence.faults()::hasAt);

    return !mayLackValues
        && !evidence.shape().isFolded()
        && layout.key().fields().stream()
            .allMatch(key -> TypeQueries.isLeaf(FieldReader.typeAt(schema, key)))
        && (evidence.rows() == 0
            || layout.orderFields().stream()
                .allMatch(field -> OrderBytes.takes(FieldReader.typeAt(schema, field))));
  }
}
