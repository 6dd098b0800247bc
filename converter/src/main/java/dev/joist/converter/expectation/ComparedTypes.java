package dev.joist.converter.expectation;

import dev.joist.converter.compare.ScannedRows;
import dev.joist.core.text.Option;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.inference.Type;
import dev.joist.inference.shape.TypeQueries;

/** Checks that the values of a field can be compared. */
final class ComparedTypes {
  private ComparedTypes() {}

  /** Returns the type of a field, and throws if that is made of other values. */
  static Type of(ScannedRows rows, FieldPath field, Option option) {
    Type type = rows.typeOf(field);
    if (!TypeQueries.isLeaf(type)) {
      throw new JoistException(
          option
              + " compares single values, but "
              + field
              + " is a "
              + type.label()
              + "; name "
              + (TypeQueries.isList(type) && option == Option.REFERENCES
                  ? "its elements, " + field.element()
                  : "its fields, or cast it as json"));
    }
    return type;
  }
}
