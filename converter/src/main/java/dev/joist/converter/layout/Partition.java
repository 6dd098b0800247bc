package dev.joist.converter.layout;

import dev.joist.converter.key.FieldReader;
import dev.joist.core.tape.NumberText;
import dev.joist.core.tape.Tape;
import dev.joist.core.tape.TimeText;
import dev.joist.core.text.Names;
import dev.joist.core.text.Option;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.inference.Type;
import dev.joist.inference.rule.Advice;
import dev.joist.inference.shape.TimeForms;
import dev.joist.inference.shape.TypeQueries;
import java.io.Serializable;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One level of Hive-style partition directories, such as {@code country} or {@code day(created)}.
 *
 * @param unit the period that a time is truncated to; null if the value is used as it is
 * @param buckets the number of buckets that the value is hashed into, which only a table can do;
 *     otherwise 0
 */
public record Partition(FieldPath field, @Nullable Unit unit, int buckets) implements Serializable {
  /** The text that Hive uses in a directory's name for a null value. */
  public static final String NULL_NAME = "__HIVE_DEFAULT_PARTITION__";

  /** The most bytes that file systems allow in the name of a directory. */
  public static final int LONGEST_NAME = 255;

  private static final Pattern CALL = Pattern.compile("(\\w+)\\((.*)\\)");
  private static final Pattern BUCKET =
      Pattern.compile("(?i)bucket\\((?:\\s*0*([1-9]\\d{0,8})\\s*,(.*)|.*)\\)");

  private static final String ESCAPED = "\"#%'*/:=?\\{[]^\u007f";
  private static final long MICROS_PER_HOUR = 3_600_000_000L;
  private static final int HOURS_PER_DAY = 24;
  private static final List<Type> NAMEABLE =
      List.of(Type.Scalar.STRING, Type.Scalar.INT64, Type.Scalar.BOOLEAN, Type.Scalar.DATE);

  /** A period of time. */
  public enum Unit {
    YEAR,
    MONTH,
    DAY,
    HOUR;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static Partition parse(String text) {
    Matcher bucket = BUCKET.matcher(text);
    if (bucket.matches()) {
      if (bucket.group(1) == null) {
        throw new JoistException(
            Option.PARTITION_BY.givenAs(text)
                + " needs a number of buckets and a field, as in bucket(16, id)");
      }
      return new Partition(
          Layout.checkSingle(FieldPath.parse(bucket.group(2).strip()), Option.PARTITION_BY),
          null,
          Integer.parseInt(bucket.group(1)));
    }
    Matcher call = CALL.matcher(text);
    if (call.matches()) {
      Unit unit =
          Names.choose(
              "period",
              call.group(1).toLowerCase(Locale.ROOT),
              List.of(Unit.values()),
              JoistException::new);
      return new Partition(
          Layout.checkSingle(FieldPath.parse(call.group(2).strip()), Option.PARTITION_BY), unit, 0);
    }
    FieldPath field = FieldPath.parse(text);
    if (field.steps().size() != 1 || !(field.steps().get(0) instanceof FieldPath.Key)) {
      throw new JoistException(
          Option.PARTITION_BY
              + " takes a top-level field; make one with "
              + Advice.step("set name = " + text));
    }
    return new Partition(field, null, 0);
  }

  /**
   * Returns the name of the partition column that readers see, such as {@code created_day} for
   * {@code day(created)}.
   */
  public String column() {
    String key = ((FieldPath.Key) field.last()).name();
    return unit == null ? key : key + "_" + unit;
  }

  /** Returns whether a field of this type can be used for this partition level. */
  boolean takes(Type type) {
    if (buckets > 0) {
      return TypeQueries.isLeaf(type)
          && !TypeQueries.isBoolean(type)
          && !TypeQueries.isFloatingPoint(type)
          && !TypeQueries.isJson(type);
    }
    return unit == null ? NAMEABLE.contains(type) : TimeForms.isTime(type);
  }

  /**
   * Returns the value that decides a record's directory. For a partition such as {@code country},
   * that is the field's value. For one such as {@code day(created)}, it is the time in hours since
   * the epoch. For a null or absent field, it is {@link #NULL_NAME}. The field must have a type
   * that {@link #takes} accepts.
   */
  Object valueOf(Tape tape, int record, TimeText time, FieldReader reader) {
    int token = reader.find(tape, record);
    if (token < 0) {
      return NULL_NAME;
    }
    if (unit != null) {
      time.read(tape, token);
      return Math.floorDiv(time.epochMicros(), MICROS_PER_HOUR);
    }
    return switch (tape.tag(token)) {
      case Tape.STRING -> reader.text(tape, token);
      case Tape.INTEGER, Tape.NUMBER -> new NumberText().longOf(tape, token);
      default -> tape.tag(token) == Tape.TRUE;
    };
  }

  /** Returns the escaped NAME=VALUE name of the directory for a value from {@link #valueOf}. */
  public String directory(Object value) {
    return escape(column())
        + "="
        + escape(
            unit != null && value instanceof Long hours ? period(unit, hours) : value.toString());
  }

  @Override
  public String toString() {
    return buckets > 0
        ? "bucket(" + buckets + ", " + field + ")"
        : unit == null ? field.toString() : unit + "(" + field + ")";
  }

  private static String period(Unit unit, long hours) {
    String day = LocalDate.ofEpochDay(Math.floorDiv(hours, HOURS_PER_DAY)).toString();
    int hour = Math.floorMod(hours, HOURS_PER_DAY);
    return switch (unit) {
      case YEAR -> day.substring(0, day.length() - "-01-01".length());
      case MONTH -> day.substring(0, day.lastIndexOf('-'));
      case DAY -> day;
      case HOUR -> day + (hour < 10 ? "-0" : "-") + hour;
    };
  }

  private static String escape(String text) {
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || ESCAPED.indexOf(c) >= 0) {
        out.append('%').append(HexFormat.of().withUpperCase().toHexDigits((byte) c));
      } else {
        out.append(c);
      }
    }
    return out.toString();
  }

  /**
   * Throws {@link JoistException} if the schema lacks the partition field, or gives it a type that
   * cannot name directories.
   */
  public void checkFits(Type.Struct schema) {
    List<String> fields =
        schema.fields().stream()
            .map(column -> FieldPath.ROOT.key(column.name()).toString())
            .toList();
    Type type =
        schema
            .at(field)
            .orElseThrow(
                () ->
                    new JoistException(
                        Option.PARTITION_BY
                            + ": "
                            + Names.unknown("field", field.toString(), fields)));
    if (!takes(type)) {
      String needed =
          buckets > 0
              ? "a string, an integer, a decimal, a date or a timestamp"
              : unit != null
                  ? "a date or timestamp"
                  : "a string, int64, boolean or date; for a timestamp there is day(FIELD)";
      throw new JoistException(
          Option.PARTITION_BY.givenAs(this)
              + " is of type "
              + type.label()
              + ", but needs "
              + needed);
    }
  }
}
