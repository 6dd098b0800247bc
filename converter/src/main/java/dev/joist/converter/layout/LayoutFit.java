package dev.joist.converter.layout;

import dev.joist.converter.key.FieldReader;
import dev.joist.converter.key.OrderBytes;
import dev.joist.core.text.Option;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.Severity;
import dev.joist.inference.Type;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.shape.TypeQueries;
import dev.joist.inference.typing.Typing;

/** Says why data of a schema cannot be arranged in some way. */
public final class LayoutFit {
  private LayoutFit() {}

  /** Checks a layout against the final schema, unless the data has errors that come first. */
  public static void check(Layout layout, Result verdict, Typing typing, Evidence evidence) {
    // A field that cannot name directories at all is the real cause of any finding about its
    // values.
    if (layout.isPlain()
        || verdict.findings().stream()
            .anyMatch(
                finding ->
                    finding.severity() == Severity.ERROR
                        && !finding.doc().equals(PartitionValues.DOC))) {
      return;
    }
    Type.Struct schema = (Type.Struct) typing.resolve(evidence).type();
    for (FieldPath key : layout.primaryKey()) {
      Type type = FieldReader.typeAt(schema, key);
      if (!TypeQueries.isLeaf(type)) {
        throw new JoistException(
            Option.PRIMARY_KEY.givenAs(key)
                + " is a "
                + type.label()
                + "; name each of its fields that is part of the key");
      }
    }
    Type order =
        layout.orderBy() == null ? Type.Scalar.INT64 : FieldReader.typeAt(schema, layout.orderBy());
    if (evidence.rows() > 0 && !OrderBytes.takes(order)) {
      throw new JoistException(
          Option.ORDER_BY.givenAs(layout.orderBy())
              + " is of type "
              + order.label()
              + ", which has no order; name a number, a time or a string");
    }
    // Tombstones go to no partition, and do not have its fields.
    if (evidence.rows() == 0 || evidence.counts().tombstones() < evidence.rows()) {
      layout.partitioning().checkFits(schema);
    }
  }
}
