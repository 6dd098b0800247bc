package dev.joist.recipe.internal.step;

import dev.joist.core.Kind;
import dev.joist.core.tape.Limits;
import dev.joist.core.tape.NumberText;
import dev.joist.recipe.internal.run.Context;
import dev.joist.recipe.internal.run.RecipePath;
import dev.joist.recipe.internal.run.Step;
import dev.joist.recipe.internal.syntax.Cursor;
import dev.joist.recipe.internal.value.Numeric;
import dev.joist.recipe.internal.value.StepFailure;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** {@code cast PATH as TYPE}: converts exactly, or fails. */
record Cast(RecipePath path, Target type) implements ValueStep {
  private static final Pattern NUMBER =
      Pattern.compile("(?:(-)|\\+?)0*(\\d++(?:\\.\\d++)?(?:[eE][-+]?\\d++)?)");

  enum Target {
    STRING,
    INT64,
    DOUBLE,
    BOOLEAN,
    JSON;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static Step parse(Cursor cursor) {
    RecipePath path = cursor.path();
    cursor.expect("as");
    String type = cursor.choice("type", Stream.of(Target.values()).map(Target::toString).toList());
    return new Cast(path, Target.valueOf(type.toUpperCase(Locale.ROOT)));
  }

  @Override
  public Value change(Value value, Context context) {
    return switch (type) {
      case STRING ->
          value.kind() == Kind.STRING
              ? value
              : new Value.Text(Values.spelling(value, "cast as string"));
      case INT64 -> Numeric.of(number(value).toLong().orElseThrow(() -> inexact(value)));
      case DOUBLE -> toDouble(value);
      case BOOLEAN -> toBoolean(value);
      case JSON -> new Value.Text(context.toJson(value));
    };
  }

  private Value toDouble(Value value) {
    Numeric number = number(value);
    if (!new NumberText().read(number.toString()).fitsDouble()) {
      throw inexact(value);
    }
    return number.isFractional() ? number : Numeric.of(number.exact(), /* fractional= */ true);
  }

  private Value toBoolean(Value value) {
    return switch (Values.spelling(value, "cast as boolean").toLowerCase(Locale.ROOT)) {
      case "true", "1", "1.0" -> Value.of(true);
      case "false", "0", "0.0" -> Value.of(false);
      default -> throw inexact(value);
    };
  }

  private Numeric number(Value value) {
    if (value.kind() == Kind.BOOLEAN) {
      return Numeric.of(Values.truth(value, "cast") ? 1 : 0);
    }
    if (value.kind() != Kind.STRING) {
      return Values.number(value, "cast as " + type);
    }
    String text = Values.text(value, "cast");
    Matcher number = NUMBER.matcher(text);
    if (text.length() > Limits.NUMBER_LENGTH || !number.matches()) {
      throw inexact(value);
    }
    return Numeric.written((number.group(1) == null ? "" : "-") + number.group(2));
  }

  private StepFailure inexact(Value value) {
    return new StepFailure(
        path.path() + " has " + value.kind().phrase() + " that does not convert exactly to " + type,
        value);
  }
}
