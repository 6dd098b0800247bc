package dev.joist.spark.internal;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.compare.RowWalk;
import dev.joist.core.tape.JsonText;
import dev.joist.core.tape.NumberText;
import dev.joist.core.tape.Tape;
import dev.joist.core.tape.TimeText;
import dev.joist.inference.Type;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Converts parsed records to Spark rows. It visits the schema once to build a {@link Reader} for
 * each type. The readers take their values from a {@link Tape}, the flat list of parsed JSON
 * tokens.
 */
final class SparkRows implements RecordMappingIterator.Maker<Row>, Type.Visitor<SparkRows.Reader> {
  private final NumberText number = new NumberText();
  private final TimeText time = new TimeText();
  private final Reader record;

  /** Reads the JSON value at a token of the tape, as the object that Spark expects for its type. */
  interface Reader {
    Object read(Tape tape, int token);

    default @Nullable Object readOrNull(Tape tape, int token) {
      return tape.tag(token) == Tape.NULL ? null : read(tape, token);
    }
  }

  SparkRows(Type.Struct schema) {
    record = struct(schema);
  }

  @Override
  public Row make(RowWalk row) {
    return (Row) record.read(row.tape(), row.token());
  }

  @Override
  public Reader scalar(Type.Scalar scalar) {
    return switch (scalar) {
      case BOOLEAN -> (tape, token) -> tape.tag(token) == Tape.TRUE;
      case INT64 -> number::longOf;
      case DOUBLE -> number::doubleOf;
      case DATE -> (tape, token) -> LocalDate.ofInstant(instant(tape, token), ZoneOffset.UTC);
      case LOCAL_TIMESTAMP ->
          (tape, token) -> LocalDateTime.ofInstant(instant(tape, token), ZoneOffset.UTC);
      case TIMESTAMP -> this::instant;
      case LOCAL_TIMESTAMP_NANOS, TIMESTAMP_NANOS ->
          throw new IllegalArgumentException("the schema for Spark refuses " + scalar);
      case STRING -> Tape::text;
      case JSON -> JsonText::of;
    };
  }

  @Override
  public Reader decimal(Type.Decimal decimal) {
    return number::decimalOf;
  }

  @Override
  public Reader list(Type.ListOf list) {
    Reader reader = list.element().accept(this);
    return (tape, token) -> {
      List<@Nullable Object> elements = new ArrayList<>();
      for (int element = token + 1; element < tape.next(token); element = tape.next(element)) {
        elements.add(reader.readOrNull(tape, element));
      }
      return CollectionConverters.asScala(elements).toSeq();
    };
  }

  @Override
  public Reader map(Type.MapOf map) {
    Reader reader = map.value().accept(this);
    return (tape, token) -> {
      Map<String, @Nullable Object> entries = new LinkedHashMap<>();
      for (int member = token + 1; member < tape.next(token); member = tape.next(member)) {
        entries.put(tape.slot(member).name(), reader.readOrNull(tape, member));
      }
      return CollectionConverters.asScala(entries);
    };
  }

  @Override
  public Reader struct(Type.Struct struct) {
    Map<String, Integer> positions = new HashMap<>();
    struct.fields().forEach(field -> positions.put(field.name(), positions.size()));
    List<Reader> readers =
        struct.fields().stream().map(field -> field.type().accept(this)).toList();
    return (tape, token) -> {
      @Nullable Object[] values = new Object[readers.size()];
      for (int member = token + 1; member < tape.next(token); member = tape.next(member)) {
        int position = requireNonNull(positions.get(tape.slot(member).name()));
        values[position] = readers.get(position).readOrNull(tape, member);
      }
      return RowFactory.create(values);
    };
  }

  private Instant instant(Tape tape, int token) {
    time.read(tape, token);
    return Instant.EPOCH.plus(Duration.of(time.epochMicros(), ChronoUnit.MICROS));
  }
}
