package dev.joist.converter.layout;

import dev.joist.converter.key.FieldReader;
import dev.joist.core.tape.Records;
import dev.joist.core.tape.Tape;
import dev.joist.inference.FieldPath;
import dev.joist.inference.scan.Fault;
import dev.joist.inference.scan.FaultSink;
import dev.joist.inference.scan.RecordCheck;
import dev.joist.inference.shape.Shape;
import dev.joist.inference.shape.Trait;
import dev.joist.validator.rule.ContractRules;
import java.util.List;

/**
 * Checks that every record has a non-null value for each field of the primary key, and for the
 * order-by field, which decides between records with the same key.
 */
final class KeysPresent implements RecordCheck {
  private final Layout layout;
  private final List<Fault> fields;

  KeysPresent(Layout layout) {
    this.layout = layout;
    fields =
        layout.keyAndOrder().stream()
            .map(
                field ->
                    Fault.strict(
                        ContractRules.MISSING_FIELD,
                        field,
                        "give every record "
                            + (isKey(field) ? "its key" : "the value that orders it")))
            .toList();
  }

  @Override
  public boolean isMetBy(Shape records) {
    for (Fault field : fields) {
      Shape values = find(records, field.path());
      if (values.present() - values.count(Trait.NULL) < records.count(Trait.OBJECT)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void check(Tape tape, Records records, FaultSink faults) {
    List<FieldReader> readers =
        fields.stream().map(field -> new FieldReader(field.path())).toList();
    for (int record = 0; record < records.count(); record++) {
      for (int i = 0; i < fields.size(); i++) {
        Fault field = fields.get(i);
        if (readers.get(i).find(tape, records.token(record)) < 0) {
          faults.add(
              field,
              record,
              records.token(record),
              () ->
                  field.path()
                      + (isKey(field.path())
                          ? " is in the "
                              + (layout.key().isOfParent() ? "parent" : "primary")
                              + " key"
                          : " orders the records of a key")
                      + ", but is null or absent");
        }
      }
    }
  }

  private boolean isKey(FieldPath field) {
    return layout.key().fields().contains(field);
  }

  /**
   * Returns the statistics ({@link Shape}) of the field at a path such as {@code user.id}. The
   * statistics are empty if an enclosing object, here {@code user}, is treated as a map, because no
   * per-key statistics are collected for a map.
   */
  private static Shape find(Shape records, FieldPath path) {
    Shape shape = records;
    for (FieldPath.Step step : path.steps()) {
      shape = shape.member(((FieldPath.Key) step).name());
    }
    return shape;
  }
}
