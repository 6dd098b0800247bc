package dev.joist.recipe.internal.step;

import static java.util.Objects.requireNonNullElse;

import dev.joist.core.Kind;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import dev.joist.inference.shape.TypeQueries;
import dev.joist.recipe.internal.value.Constant;
import dev.joist.recipe.internal.value.Numeric;
import dev.joist.recipe.internal.value.ObjectValue;
import dev.joist.recipe.internal.value.StepFailure;
import dev.joist.recipe.internal.value.Times;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Gives values the types that their Kafka Connect schema says. The logical types are those of <a
 * href="https://debezium.io/documentation/reference/stable/connectors/postgresql.html#postgresql-data-types">Debezium</a>
 * for PostgreSQL, MySQL and SQL Server. One that no column type matches stays as it is, such as a
 * time of day, a duration or a geometry.
 */
final class ConnectValues {
  private static final String STEP = "untag debezium";
  private static final long NANOS_PER_DAY = TimeUnit.DAYS.toNanos(1);
  private static final long NANOS_PER_MILLI = TimeUnit.MILLISECONDS.toNanos(1);
  private static final long NANOS_PER_MICRO = TimeUnit.MICROSECONDS.toNanos(1);

  private ConnectValues() {}

  /** Returns the schema of each field of a struct, by name. */
  static Map<String, Value> fieldsOf(Value schema) {
    Map<String, Value> fields = new HashMap<>();
    for (Value field : Values.entries(requireNonNullElse(schema.get("fields"), Constant.NULL))) {
      fields.put(text(field, "field"), field);
    }
    return fields;
  }

  static ObjectValue struct(ObjectValue object, Value schema) {
    return struct(object, schema, FieldPath.ROOT);
  }

  private static ObjectValue struct(ObjectValue object, Value schema, FieldPath path) {
    Map<String, Value> fields = fieldsOf(schema);
    ObjectValue.Builder typed = new ObjectValue.Builder(object.size());
    for (int i = 0; i < object.size(); i++) {
      typed.add(
          object.key(i),
          typed(object.value(i), fields.get(object.key(i)), path.key(object.key(i))));
    }
    return typed.build();
  }

  private static Value typed(Value value, @Nullable Value schema, FieldPath path) {
    if (schema == null) {
      return value;
    }
    // Debezium's timestamps count from 1970 as if they were in UTC, but have no zone. Its ISO forms
    // end in a Z that likewise means nothing.
    return switch (text(schema, "name")) {
      case "io.debezium.time.Date", "org.apache.kafka.connect.data.Date" ->
          time(value, NANOS_PER_DAY, Type.Scalar.DATE, path);
      case "io.debezium.time.Timestamp", "org.apache.kafka.connect.data.Timestamp" ->
          time(value, NANOS_PER_MILLI, Type.Scalar.LOCAL_TIMESTAMP, path);
      case "io.debezium.time.MicroTimestamp" ->
          time(value, NANOS_PER_MICRO, Type.Scalar.LOCAL_TIMESTAMP, path);
      case "io.debezium.time.NanoTimestamp" ->
          time(value, 1, Type.Scalar.LOCAL_TIMESTAMP_NANOS, path);
      case "io.debezium.time.ZonedTimestamp" -> as(value, Type.Scalar.TIMESTAMP);
      case "io.debezium.time.IsoDate" -> as(withoutZ(value), Type.Scalar.DATE);
      case "io.debezium.time.IsoTimestamp" -> as(withoutZ(value), Type.Scalar.LOCAL_TIMESTAMP);
      case "org.apache.kafka.connect.data.Decimal" ->
          decimal(value, requireNonNullElse(schema.get("parameters"), Constant.NULL), path);
      case "io.debezium.data.VariableScaleDecimal" ->
          value.kind() != Kind.OBJECT
              ? value
              : number(
                  text(value, "value"),
                  Values.integer(requireNonNullElse(value.get("scale"), Constant.NULL), STEP),
                  value,
                  path);
      default -> physical(value, schema, path);
    };
  }

  /**
   * Even a plain value gets its type, since a column that is null in a whole batch would have none.
   */
  private static Value physical(Value value, Value schema, FieldPath path) {
    return switch (text(schema, "type")) {
      case "int8", "int16", "int32", "int64" -> as(value, Type.Scalar.INT64);
      case "float", "double", "float32", "float64" -> as(value, Type.Scalar.DOUBLE);
      case "boolean" -> as(value, Type.Scalar.BOOLEAN);
      case "string", "bytes" -> as(value, Type.Scalar.STRING);
      case "array" ->
          value.kind() == Kind.LIST
              ? Values.editEach(
                  value, element -> typed(element, schema.get("items"), path.element()))
              : value;
      case "struct" ->
          value.kind() == Kind.OBJECT ? struct(Values.object(value, STEP), schema, path) : value;
      default -> value;
    };
  }

  private static Value time(Value count, long nanosPerUnit, Type type, FieldPath path) {
    if (count.kind() != Kind.NUMBER) {
      return as(count, type);
    }
    long units = Values.integer(count, STEP);
    // The ends of the 64 bits stand for PostgreSQL's infinities. In nanoseconds they would pass for
    // real times.
    LocalDateTime time =
        Times.ofNanos(BigDecimal.valueOf(units).multiply(BigDecimal.valueOf(nanosPerUnit)))
            .filter(any -> units != Long.MIN_VALUE && units != Long.MAX_VALUE)
            .orElseThrow(
                () ->
                    new StepFailure(
                        path
                            + " is infinite, or lies outside the years 1 to 9999; an earlier step can set it to null",
                        count));
    return as(
        TypeQueries.isDate(type)
            ? new Value.Text(time.toLocalDate().toString())
            : Times.text(time, /* inUtc= */ false),
        type);
  }

  /**
   * A decimal without a precision, such as PostgreSQL's money, gets the greatest. One with more
   * digits than any decimal column has is left to inference.
   */
  private static Value decimal(Value value, Value parameters, FieldPath path) {
    long scale =
        parameter(parameters, "scale")
            .orElseThrow(
                () ->
                    new StepFailure(
                        "the schema of " + path + " gives its decimal no scale", value));
    long integerDigits =
        parameter(parameters, "connect.decimal.precision")
                .orElse(Type.Decimal.MAX_PRECISION + Math.min(0, scale))
            - scale;
    Value number =
        value.kind() == Kind.STRING ? number(Values.text(value, STEP), scale, value, path) : value;
    long fraction = Math.max(0, scale);
    long precision = Math.max(0, integerDigits) + fraction;
    return precision < 1 || precision > Type.Decimal.MAX_PRECISION
        ? number
        : as(number, new Type.Decimal((int) precision, (int) fraction));
  }

  /** Decodes a decimal's digits, which are an integer in big-endian two's complement. */
  private static Value number(String base64, long scale, Value source, FieldPath path) {
    try {
      return Numeric.of(
          new BigDecimal(
              new BigInteger(Base64.getDecoder().decode(base64)), Math.toIntExact(scale)),
          /* fractional= */ scale > 0);
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw new StepFailure(path + " is not a decimal in base64", source);
    }
  }

  private static OptionalLong parameter(Value parameters, String name) {
    Value value = parameters.get(name);
    return value == null || value.isNull()
        ? OptionalLong.empty()
        : Numeric.inText(Values.spelling(value, STEP))
            .map(Numeric::toLong)
            .orElse(OptionalLong.empty());
  }

  private static Value withoutZ(Value value) {
    return value.kind() == Kind.STRING
        ? new Value.Text(Values.text(value, STEP).replaceFirst("Z$", ""))
        : value;
  }

  /**
   * Labels a value with a type. If some value of the column does not fit, such as the text
   * "infinity", the column's type is inferred instead.
   */
  private static Value as(Value value, Type type) {
    return Values.isContainer(value) ? value : new Value.Typed(value, type);
  }

  private static String text(Value object, String key) {
    Value value = object.get(key);
    return value == null || value.kind() != Kind.STRING ? "" : Values.text(value, STEP);
  }
}
