package dev.joist.converter.arrange;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.source.FileChoice;
import dev.joist.core.text.Names;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.Severity;
import dev.joist.inference.Type;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.typing.Typing;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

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
      Type type = Layout.typeAt(schema, key);
      if (type.form() != Type.Form.LEAF) {
        throw new JoistException(
            "--primary-key "
                + key
                + " is a "
                + type.label()
                + "; name each of its fields that is part of the key");
      }
    }
    Type order =
        layout.orderBy() == null ? Type.Scalar.INT64 : Layout.typeAt(schema, layout.orderBy());
    if (evidence.rows() > 0 && !OrderBytes.takes(order)) {
      throw new JoistException(
          "--order-by "
              + layout.orderBy()
              + " is of type "
              + order.label()
              + ", which has no order; name a number, a time or a string");
    }
    // Tombstones go to no partition, and do not have its fields.
    if (evidence.rows() == 0 || evidence.counts().tombstones() < evidence.rows()) {
      checkPartitions(layout, schema);
    }
  }

  private static void checkPartitions(Layout layout, Type.Struct schema) {
    Set<String> columns = new HashSet<>();
    layout
        .ofFiles(schema)
        .fields()
        .forEach(field -> columns.add(field.name().toLowerCase(Locale.ROOT)));
    if (columns.isEmpty()) {
      throw new JoistException("--partition-by leaves no column for the files");
    }
    for (Partition partition : layout.partitions()) {
      checkFits(partition, schema);
      if (FileChoice.isHidden(partition.column())) {
        throw new JoistException(
            "--partition-by "
                + partition
                + " makes directories that readers pass over, as their names start with _ or a dot; rename the field in a recipe");
      }
      // No number or time has a longer name than null.
      if (partition.directory(Partition.NULL_NAME).getBytes(UTF_8).length
          > Partition.LONGEST_NAME) {
        throw new JoistException(
            "--partition-by "
                + partition
                + " makes names too long for a directory; rename the field in a recipe");
      }
      if (!columns.add(partition.column().toLowerCase(Locale.ROOT))) {
        throw new JoistException(
            "--partition-by " + partition + " makes a second column called " + partition.column());
      }
    }
  }

  private static void checkFits(Partition partition, Type.Struct schema) {
    List<String> fields =
        schema.fields().stream().map(field -> FieldPath.ROOT.key(field.name()).toString()).toList();
    Type type =
        schema
            .at(partition.field())
            .orElseThrow(
                () ->
                    new JoistException(
                        "--partition-by: "
                            + Names.unknown("field", partition.field().toString(), fields)));
    if (!partition.takes(type)) {
      String needed =
          partition.unit() != null
              ? "a date or timestamp"
              : "a string, int64, boolean or date; for a timestamp there is day(FIELD)";
      throw new JoistException(
          "--partition-by " + partition + " is of type " + type.label() + ", but needs " + needed);
    }
  }
}
