package dev.joist.recipe.internal.step;

import dev.joist.core.Kind;
import dev.joist.core.tape.NumberText;
import dev.joist.core.tape.TimeText;
import dev.joist.core.text.Option;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.inference.Type;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.NumberCapacity;
import dev.joist.inference.shape.PathPattern;
import dev.joist.inference.shape.TimeForms;
import dev.joist.inference.shape.TypeNames;
import dev.joist.inference.shape.TypeQueries;
import dev.joist.recipe.internal.run.Context;
import dev.joist.recipe.internal.run.RecipePath;
import dev.joist.recipe.internal.run.Step;
import dev.joist.recipe.internal.syntax.Cursor;
import dev.joist.recipe.internal.value.Numeric;
import dev.joist.recipe.internal.value.StepFailure;
import dev.joist.recipe.internal.value.Times;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The recipe step {@code cast PATH as TYPE}. It converts each value exactly, and fails on a value
 * that the type cannot hold exactly, such as 1.5 for an integer type.
 */
final class Cast implements Step {
  private static final Pattern TYPE = Pattern.compile("[\\w-]++( *+\\([\\d, ]*+\\))?");

  /** Converts one non-null value to the cast's type. */
  private interface Conversion {
    Value of(Value value, Context context);
  }

  private final RecipePath path;
  private final Type type;
  private final Conversion conversion;

  /**
   * Whether the cast also sets the column's type, overriding inference. True for decimals, dates
   * and timestamps.
   */
  private final boolean fixesColumn;

  private Cast(RecipePath path, Type type) {
    this.path = path;
    this.type = type;
    NumberCapacity capacity = NumberCapacity.of(Declared.leaf(type));
    boolean decimal = capacity.numbers() == NumberCapacity.Numbers.DECIMAL;
    conversion =
        decimal ? (value, context) -> toDecimal(value, capacity) : conversionTo((Type.Scalar) type);
    fixesColumn = decimal || TimeForms.isTime(type);
  }

  static Step parse(Cursor cursor) {
    RecipePath path = cursor.pattern();
    cursor.expect("as");
    int start = cursor.position();
    String name = cursor.take(TYPE).orElseThrow(() -> cursor.fault(start, "expected a type here"));
    try {
      Declared declared = TypeNames.parse(name.toLowerCase(Locale.ROOT).replace(" ", ""));
      if (declared.form() != Declared.Form.LEAF || declared.has(Declared.Flag.ROUNDED)) {
        throw new JoistException(
            "cast converts single values exactly; " + name + " is a type for " + Option.TYPE);
      }
      return new Cast(path, declared.leaf());
    } catch (JoistException e) {
      throw cursor.fault(start, String.valueOf(e.getMessage()));
    }
  }

  @Override
  public List<Value> apply(Value row, Context context) {
    return List.of(
        path.edit(
            row,
            value -> {
              Value result = value.isNull() ? value : conversion.of(value, context);
              return fixesColumn ? new Value.Typed(result.open(), type) : result;
            }));
  }

  @Override
  public FieldPath target() {
    return path.path();
  }

  @Override
  public Effect effectOn(FieldPath field) {
    return Effect.LEAVES;
  }

  @Override
  public Optional<Type> castOf(FieldPath field) {
    PathPattern pattern = PathPattern.of(target());
    return pattern.covers(field) && !pattern.covers(field.parent())
        ? Optional.of(TypeQueries.isJson(type) ? Type.Scalar.STRING : type)
        : Optional.empty();
  }

  private Conversion conversionTo(Type.Scalar scalar) {
    return switch (scalar) {
      case STRING ->
          (value, context) ->
              value.kind() == Kind.STRING
                  ? value
                  : new Value.Text(Values.spelling(value, "cast as string"));
      case INT64 ->
          (value, context) ->
              Numeric.of(number(value).toLong().orElseThrow(() -> inexact(value, "")));
      case DOUBLE -> (value, context) -> toDouble(value);
      case BOOLEAN -> (value, context) -> toBoolean(value);
      case JSON -> (value, context) -> new Value.Text(context.toJson(value));
      case DATE, LOCAL_TIMESTAMP, TIMESTAMP, LOCAL_TIMESTAMP_NANOS, TIMESTAMP_NANOS ->
          (value, context) -> toTime(value);
    };
  }

  private Value toDecimal(Value value, NumberCapacity digits) {
    BigDecimal exact = number(value).exact();
    if (exact.stripTrailingZeros().scale() > digits.scale()) {
      throw inexact(value, "; it needs a greater scale, or round");
    }
    BigDecimal scaled = exact.setScale(digits.scale(), RoundingMode.UNNECESSARY);
    if (scaled.precision() > digits.integerDigits() + digits.scale()) {
      throw inexact(value, "; it needs more digits before the point");
    }
    return Numeric.of(scaled, /* fractional= */ digits.scale() > 0);
  }

  private Value toDouble(Value value) {
    Numeric number = number(value);
    if (!new NumberText().read(number.toString()).fitsDouble()) {
      throw inexact(value, "");
    }
    return number.asFractional();
  }

  private Value toBoolean(Value value) {
    return switch (Values.spelling(value, "cast as boolean").toLowerCase(Locale.ROOT)) {
      case "true", "1", "1.0" -> Value.of(true);
      case "false", "0", "0.0" -> Value.of(false);
      default -> throw inexact(value, "");
    };
  }

  private Value toTime(Value value) {
    if (value.kind() != Kind.STRING) {
      throw inexact(
          value,
          value.kind() == Kind.NUMBER ? "; from_millis and its kin read a count from 1970" : "");
    }
    TimeText text = new TimeText();
    int form = text.read(Values.text(value, "cast"));
    if (form == TimeText.TEXT) {
      throw inexact(value, "; parse_timestamp reads other spellings than ISO 8601");
    }
    LocalDateTime time = Times.of(text);
    if (TypeQueries.isDate(type)) {
      if (!time.toLocalTime().equals(LocalTime.MIDNIGHT)
          || (form & (TimeText.OFFSET | TimeText.FINE)) != 0) {
        throw inexact(value, "; to_date leaves the time of day out");
      }
      return new Value.Text(time.toLocalDate().toString());
    }
    int excess = form & ~TimeForms.of(type);
    if (excess != 0) {
      throw inexact(
          value,
          excess == TimeText.NANOS
              ? "; "
                  + type
                  + "-nanos keeps nine digits, and "
                  + Option.NORMALIZE_TIMES
                  + " cuts them in a field that is not cast"
              : (excess & TimeText.DATE) != 0
                  ? "; it is a date with no time"
                  : (excess & TimeText.LOCAL) != 0
                      ? "; it has no offset, as in a local-timestamp"
                      : (excess & (TimeText.UTC | TimeText.OFFSET)) != 0
                          ? "; it has an offset, as in a timestamp"
                          : "");
    }
    if (!Times.isInRange(time)) {
      throw Times.outOfRange(value);
    }
    return Times.text(time, /* inUtc= */ (form & TimeText.LOCAL) == 0);
  }

  private Numeric number(Value value) {
    if (value.kind() == Kind.BOOLEAN) {
      return Numeric.of(Values.truth(value, "cast") ? 1 : 0);
    }
    return value.kind() == Kind.STRING
        ? Numeric.inText(Values.text(value, "cast")).orElseThrow(() -> inexact(value, ""))
        : Values.number(value, "cast as " + type);
  }

  private StepFailure inexact(Value value, String hint) {
    boolean empty = value.kind() == Kind.STRING && Values.text(value, "cast").isEmpty();
    return new StepFailure(
        path.path()
            + " has "
            + value.kind().phrase()
            + " that does not convert exactly to "
            + type
            + (empty ? "; omit empty leaves out an empty one" : hint),
        value);
  }
}
