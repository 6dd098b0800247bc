package dev.joist.validator.internal.constraint;

import dev.joist.core.Kind;
import dev.joist.core.tape.JsonText;
import dev.joist.core.tape.Limits;
import dev.joist.core.tape.NumberText;
import dev.joist.core.tape.Tape;
import dev.joist.core.tape.TimeSpellings;
import dev.joist.core.tape.TimeText;
import dev.joist.core.text.Option;
import dev.joist.core.text.Words;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import dev.joist.inference.rule.Advice;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.NarrowType;
import dev.joist.inference.shape.NumberCapacity;
import dev.joist.inference.shape.TimeForms;
import dev.joist.inference.shape.TypeQueries;
import dev.joist.validator.internal.rules.TypeChange;
import dev.joist.validator.output.ColumnFlag;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Explains why a value is not of its declared type, and how to fix that. No part of the text quotes
 * the value.
 *
 * @param cause the text that follows the field's name in the message, such as "is not a whole
 *     number"
 * @param conversion advice on converting the value to the declared type; empty if it cannot be
 *     converted
 * @param declaration advice on storing the value unchanged, usually by declaring another type;
 *     empty if the conversion loses nothing
 */
record Mismatch(String cause, String conversion, String declaration) {

  private static final String SEND_THE_TYPE = "send the declared type";
  private static final String NUMBER = "[-+]?\\d++(\\.\\d++)?([eE][-+]?\\d{1,3})?";

  /**
   * Matches a date, or a date and time, written without separators, such as 20260301 or
   * 20260301100000. The advice treats such a number as a calendar date, not as a Unix timestamp.
   */
  private static final String CALENDAR_DIGITS =
      "(19|20)\\d\\d(0[1-9]|1[0-2])(0[1-9]|[12]\\d|3[01])([0-2]\\d([0-5]\\d){2})?";

  /**
   * The possible units of a Unix timestamp. The unit is guessed from the number of digits: up to 11
   * means seconds, up to 14 milliseconds, and so on. The guess is right for the years 1973 to 5138.
   */
  private static final List<String> EPOCH_UNITS = List.of("seconds", "millis", "micros", "nanos");

  private static final int MOST_DIGITS_OF_SECONDS = 11;
  private static final int MOST_DIGITS_OF_DAYS = 5;

  String fix() {
    return conversion.isEmpty() || declaration.isEmpty()
        ? conversion + declaration
        : conversion + ", or " + declaration;
  }

  static Mismatch of(FieldPath path, Declared declared, Tape tape, int token) {
    Mismatch usual = examine(path, declared, tape, token);
    if (!declared.has(ColumnFlag.STORED)) {
      return usual;
    }
    // Casting only the new values to JSON text would leave two encodings in one column.
    boolean isUnfit =
        usual.conversion.equals(SEND_THE_TYPE)
            || usual.conversion.endsWith(Advice.step("cast " + path + " as json"));
    boolean becomesString =
        declared.has(ColumnFlag.INFERRED) && declared.kinds().contains(tape.kind(token));
    return becomesString
        ? new Mismatch(
            usual.cause,
            usual.conversion.isEmpty() ? TypeChange.DOC.remedy() : usual.conversion,
            "")
        : new Mismatch(
            usual.cause,
            isUnfit ? "" : usual.conversion,
            TableFix.forValue(path, declared, tape, token));
  }

  private static String but(Declared declared, String type) {
    return (declared.has(ColumnFlag.STORED)
            ? ", but its column in the table is "
            : ", but is declared as ")
        + type;
  }

  private static Mismatch examine(FieldPath path, Declared declared, Tape tape, int token) {
    Kind kind = tape.kind(token);
    if (kind == Kind.STRING && declared.has(NarrowType.UUID)) {
      boolean hasCapitals = !tape.text(token).equals(tape.text(token).toLowerCase(Locale.ROOT));
      return new Mismatch(
          "is no UUID in lower case" + but(declared, declared.label()),
          hasCapitals ? "convert it with " + Advice.set(path, "lower(%s)") : "",
          "");
    }
    if (kind == Kind.STRING && declared.has(NarrowType.BINARY)) {
      return new Mismatch("is not base64 with padding" + but(declared, declared.label()), "", "");
    }
    if (declared.kinds().contains(kind)) {
      return kind == Kind.STRING
          ? ofTime(path, declared, tape, token)
          : new Mismatch(
              "is not a whole number" + but(declared, declared.label()),
              "",
              "keep the fractions with " + Advice.type(path, Type.Scalar.DOUBLE));
    }
    String wanted =
        declared.isJson()
            ? Words.list(declared.kinds().stream().map(Kind::phrase).toList(), "or")
            : declared.label();
    Mismatch known =
        conversion(path, declared, tape, token)
            .orElseGet(
                () ->
                    new Mismatch(
                        kind.phrase(),
                        SEND_THE_TYPE,
                        "keep each value as JSON text with "
                            + Advice.type(path, Type.Scalar.JSON)));
    return new Mismatch(
        "is " + known.cause + but(declared, wanted), known.conversion, known.declaration);
  }

  /**
   * Describes a value of the wrong JSON type, and suggests a step for the user's recipe (a script
   * that reshapes records) to convert it. For example, a "cast" step converts "7" to 7. Returns
   * empty if no step can convert the value.
   */
  private static Optional<Mismatch> conversion(
      FieldPath path, Declared declared, Tape tape, int token) {
    Kind kind = tape.kind(token);
    boolean empty =
        kind == Kind.STRING
            ? tape.textLength(token) == 0
            : tape.tag(token) >= Tape.OBJECT && tape.isEmpty(token);
    if (empty && tape.slot(token).isMember()) {
      return fixedByStep(
          kind == Kind.STRING
              ? "an empty string"
              : kind == Kind.LIST ? "an empty list" : "an empty object",
          "omit empty " + path);
    }
    if (kind == Kind.OBJECT
        && tape.length(token) == 1
        && tape.slot(token + 1).name().matches("\\$(oid|date|number(Int|Long|Double|Decimal))")) {
      return fixedByStep("a wrapper of MongoDB's Extended JSON", "untag mongo");
    }
    if (kind == Kind.STRING
        && declared.form() != Declared.Form.LEAF
        && tape.text(token).strip().startsWith(declared.form() == Declared.Form.LIST ? "[" : "{")) {
      return fixedByStep("a string of JSON text", "parse " + path);
    }
    if (declared.form() == Declared.Form.LIST) {
      return declared.child(FieldPath.Each.ELEMENT).kinds().contains(kind)
          ? fixedByStep(kind.phrase() + " by itself", "wrap " + path)
          : Optional.empty();
    }
    if (TypeQueries.isString(declared.leaf())) {
      return fixedByStep(
          kind.phrase(),
          "cast " + path + (tape.tag(token) >= Tape.OBJECT ? " as json" : " as string"));
    }
    return declared.isJson() || tape.tag(token) >= Tape.OBJECT
        ? Optional.empty()
        : ofScalar(
            path,
            declared,
            kind,
            kind == Kind.STRING ? tape.text(token) : JsonText.of(tape, token));
  }

  private static Optional<Mismatch> ofScalar(
      FieldPath path, Declared declared, Kind kind, String text) {
    if (TypeQueries.isBoolean(declared.leaf()) && text.matches("(?i)true|false|[01]")) {
      return fixedByStep(
          kind.phrase() + " that stands for true or false", "cast " + path + " as boolean");
    }
    if (text.length() > Limits.NUMBER_LENGTH || !text.matches(NUMBER)) {
      return Optional.empty();
    }
    NumberText number = new NumberText().read(new BigDecimal(text).toString());
    if (declared.kinds().contains(Kind.NUMBER)) {
      boolean fits =
          !(declared.has(Declared.Flag.INTEGRAL) && number.scale() > 0)
              && NumberCapacity.of(Declared.leaf(declared.leaf())).holds(number);
      return fits
          ? fixedByStep("a number in a string", "cast " + path + " as " + declared.leaf())
          : Optional.empty();
    }
    if (TimeForms.isTime(declared.leaf()) && text.matches(CALENDAR_DIGITS)) {
      String time =
          "parse_timestamp(%s || '', '" + "yyyyMMddHHmmss".substring(0, text.length()) + "')";
      return !TypeQueries.isInstant(declared.leaf()) && !TypeQueries.hasNanos(declared.leaf())
          ? Optional.of(
              new Mismatch(
                  "a number",
                  "if it starts with the year, month and day, convert it with "
                      + Advice.set(
                          path,
                          TypeQueries.isDate(declared.leaf()) ? "to_date(" + time + ")" : time),
                  ""))
          : Optional.empty();
    }
    return ofEpoch(path, declared.leaf(), number.integerDigits());
  }

  private static Optional<Mismatch> ofEpoch(FieldPath path, Type type, int digits) {
    boolean date = TypeQueries.isDate(type);
    int size = Math.max(0, (digits - MOST_DIGITS_OF_SECONDS + 2) / 3);
    if (size >= EPOCH_UNITS.size() || !(date || TypeQueries.isInstant(type))) {
      return Optional.empty();
    }
    String unit = date && digits <= MOST_DIGITS_OF_DAYS ? "days" : EPOCH_UNITS.get(size);
    String time =
        unit.equals("nanos") && !date && !TypeQueries.hasNanos(type)
            ? "from_nanos(%s - %s % 1000)"
            : "from_" + unit + "(%s)";
    return Optional.of(
        new Mismatch(
            "a number",
            "if it counts "
                + unit
                + " from 1970, "
                + (time.contains("1000") ? "cut it to microseconds" : "convert it")
                + " with "
                + Advice.set(path, date && !unit.equals("days") ? "to_date(" + time + ")" : time),
            ""));
  }

  /** Returns a value that a column of this date or time type takes. */
  private static String exampleOf(Type type) {
    if (TypeQueries.isDate(type)) {
      return "2026-03-01";
    }
    return TypeQueries.isInstant(type) ? "2026-03-01T10:00:00Z" : "2026-03-01T10:00:00";
  }

  private static Mismatch ofTime(FieldPath path, Declared declared, Tape tape, int token) {
    int form = new TimeText().read(tape, token);
    String but = but(declared, declared.label());
    if (form == TimeText.TEXT) {
      long spellings = new TimeSpellings().keep(TimeSpellings.ALL, tape, token);
      return spellings != 0
          ? new Mismatch(
              "is a time that is not spelled as in ISO 8601" + but,
              "read it with " + Advice.parseTimes(path, spellings),
              "")
          : tape.textLength(token) == 0 && tape.slot(token).isMember()
              ? fixedByStep("is an empty string" + but, "omit empty " + path).orElseThrow()
              : new Mismatch(
                  "is no real date or time of ISO 8601" + but,
                  "send one such as " + exampleOf(declared.leaf()),
                  "keep the strings with " + Advice.type(path, Type.Scalar.STRING));
    }
    int excess = form & ~declared.timeForms();
    String cause =
        (excess & TimeText.DATE) != 0
            ? "is a date with no time"
            : TypeQueries.isDate(declared.leaf())
                ? "has a time of day"
                : (excess & TimeText.LOCAL) != 0
                    ? "has no offset"
                    : (excess & (TimeText.UTC | TimeText.OFFSET)) != 0
                        ? (TypeQueries.isInstant(declared.leaf())
                            ? "has an offset other than UTC's"
                            : "has an offset")
                        : (excess & TimeText.FAR) != 0
                            ? "lies outside the years "
                                + TimeText.FIRST_NANO_YEAR
                                + " to "
                                + TimeText.LAST_NANO_YEAR
                            : (excess & TimeText.FINE) != 0
                                ? "has digits past the "
                                    + ((excess & TimeText.NANOS) != 0
                                        ? "microsecond"
                                        : "nanosecond")
                                : "has a spelling that the format date-time, which is RFC 3339, lacks";
    Type holder =
        Stream.of(Type.Scalar.values())
            .filter(type -> TimeForms.isTime(type) && TimeForms.fit(form, TimeForms.of(type)))
            .findFirst()
            .orElse(Type.Scalar.STRING);
    String keep = "keep it with " + Advice.type(path, holder);
    return new Mismatch(
        cause + (excess == TimeText.LOOSE ? "" : but),
        TypeQueries.isDate(declared.leaf())
            ? "cut it with " + Advice.set(path, "to_date(%s)")
            : TimeForms.fit(excess, TimeText.FINE)
                ? "cut it with " + Option.NORMALIZE_TIMES
                : TypeQueries.isInstant(declared.leaf())
                        && TimeForms.fit(excess, TimeText.FINE | TimeText.OFFSET)
                    ? "store its instant with " + Option.NORMALIZE_TIMES
                    : "",
        keep);
  }

  private static Optional<Mismatch> fixedByStep(String what, String step) {
    return Optional.of(new Mismatch(what, "convert it with " + Advice.step(step), ""));
  }
}
