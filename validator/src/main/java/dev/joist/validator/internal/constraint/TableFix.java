package dev.joist.validator.internal.constraint;

import dev.joist.core.Kind;
import dev.joist.core.tape.JsonText;
import dev.joist.core.tape.NumberText;
import dev.joist.core.tape.Tape;
import dev.joist.core.text.Option;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import dev.joist.inference.rule.Advice;
import dev.joist.inference.rule.Union;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.NumberCapacity;
import dev.joist.validator.output.ColumnFlag;
import java.util.stream.Stream;

/**
 * Says how to load a value that a table's column cannot hold. It only names a type that the stored
 * values convert to as well.
 */
final class TableFix {
  private static final String SET_ASIDE =
      "set their records aside with " + Option.REJECTS.taking("DIRECTORY");
  private static final String RESCUE =
      "keep such values with " + Option.RESCUE.taking("COLUMN") + ", or " + SET_ASIDE;

  /** A decimal that holds every int64, and any fraction that is written with up to 18 decimals. */
  private static final Type WIDE_DECIMAL = new Type.Decimal(Type.Decimal.MAX_PRECISION, 18);

  private TableFix() {}

  static String forValue(FieldPath path, Declared column, Tape tape, int token) {
    Kind kind = tape.kind(token);
    if (!column.kinds().contains(kind)) {
      return column.has(ColumnFlag.INFERRED)
          ? "keep each value as JSON text with "
              + Advice.allow(Union.DOC.name(), path)
              + ", or "
              + SET_ASIDE
          : changing(path, column, Type.Scalar.JSON);
    }
    return kind == Kind.NUMBER
        ? forNumber(path, column, tape, token)
        : changing(path, column, Type.Scalar.STRING);
  }

  static String forNumber(FieldPath path, Declared column, Tape tape, int token) {
    if (column.isJson()) {
      return SET_ASIDE + ", since JSON text cannot hold NaN or Infinity";
    }
    NumberText number = new NumberText().read(JsonText.of(tape, token));
    NumberCapacity stored = NumberCapacity.of(column);
    Stream<Type> wider =
        switch (stored.numbers()) {
          case LONG ->
              number.scale() == 0
                  ? Stream.of(Type.Scalar.INT64, new Type.Decimal(Type.Decimal.MAX_PRECISION, 0))
                  : column.has(ColumnFlag.BEYOND_DOUBLE)
                      ? Stream.of(WIDE_DECIMAL)
                      : Stream.of(Type.Scalar.DOUBLE, WIDE_DECIMAL);
          case DECIMAL ->
              Stream.of(Math.max(stored.scale(), number.scale()))
                  .filter(scale -> scale + stored.integerDigits() <= Type.Decimal.MAX_PRECISION)
                  .map(scale -> new Type.Decimal(Type.Decimal.MAX_PRECISION, scale));
          case DOUBLE, ROUNDED_DOUBLE -> Stream.of(Type.Scalar.DOUBLE);
          case TEXT -> Stream.empty();
        };
    return number.isFinite()
        ? changing(
            path,
            column,
            wider
                .filter(type -> NumberCapacity.of(Declared.leaf(type)).holds(number))
                .findFirst()
                .orElse(Type.Scalar.JSON))
        : SET_ASIDE;
  }

  private static String changing(FieldPath path, Declared column, Type type) {
    if (column.has(ColumnFlag.ARRANGES_ROWS)) {
      return SET_ASIDE
          + ", since only "
          + Option.REBUILD
          + " changes a key, order or partition column";
    }
    return column.has(ColumnFlag.FROZEN)
        ? RESCUE + ", since a table with a second branch changes no type"
        : "change the column with " + Advice.type(path, type) + ", " + RESCUE;
  }
}
