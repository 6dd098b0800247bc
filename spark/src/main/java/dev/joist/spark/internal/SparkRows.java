package dev.joist.spark.internal;

import static java.util.Objects.requireNonNull;

import dev.joist.inference.Type;
import dev.joist.inference.spi.tape.JsonText;
import dev.joist.inference.spi.tape.NumberText;
import dev.joist.inference.spi.tape.Tape;
import dev.joist.inference.spi.tape.TimeText;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/** Records as Spark's rows. */
public final class SparkRows {
  private final NumberText number = new NumberText();
  private final TimeText time = new TimeText();
  private final IdentityHashMap<Type.Struct, Map<String, Integer>> positions =
      new IdentityHashMap<>();

  private SparkRows() {}

  public static JavaRDD<Row> of(JavaRDD<Part> parts, Type.Struct schema) {
    return parts.flatMap(
        part -> {
          SparkRows rows = new SparkRows();
          return new EachRow<>(part.chunks(), (tape, token) -> rows.struct(tape, token, schema));
        });
  }

  private Row struct(Tape tape, int token, Type.Struct struct) {
    Map<String, Integer> positionOf =
        positions.computeIfAbsent(
            struct,
            same ->
                IntStream.range(0, struct.fields().size())
                    .boxed()
                    .collect(Collectors.toMap(i -> struct.fields().get(i).name(), i -> i)));
    @Nullable Object[] values = new Object[struct.fields().size()];
    for (int member = token + 1; member < tape.next(token); member = tape.next(member)) {
      int position = requireNonNull(positionOf.get(tape.slot(member).name()));
      values[position] = value(tape, member, struct.fields().get(position).type());
    }
    return RowFactory.create(values);
  }

  private @Nullable Object value(Tape tape, int token, Type type) {
    if (tape.tag(token) == Tape.NULL) {
      return null;
    }
    if (type instanceof Type.Struct struct) {
      return struct(tape, token, struct);
    }
    if (type instanceof Type.ListOf list) {
      List<@Nullable Object> elements = new ArrayList<>();
      for (int element = token + 1; element < tape.next(token); element = tape.next(element)) {
        elements.add(value(tape, element, list.element()));
      }
      return CollectionConverters.asScala(elements).toSeq();
    }
    if (type instanceof Type.MapOf map) {
      Map<String, @Nullable Object> entries = new LinkedHashMap<>();
      for (int member = token + 1; member < tape.next(token); member = tape.next(member)) {
        entries.put(tape.slot(member).name(), value(tape, member, map.value()));
      }
      return CollectionConverters.asScala(entries);
    }
    return type instanceof Type.Scalar scalar
        ? scalar(tape, token, scalar)
        : number.decimalOf(tape, token);
  }

  private Object scalar(Tape tape, int token, Type.Scalar type) {
    return switch (type) {
      case BOOLEAN -> Boolean.valueOf(tape.tag(token) == Tape.TRUE);
      case INT64 -> Long.valueOf(number.decimalOf(tape, token).longValueExact());
      case DOUBLE -> Double.valueOf(number.doubleOf(tape, token));
      case DATE -> LocalDate.ofInstant(instant(tape, token), ZoneOffset.UTC);
      case LOCAL_TIMESTAMP -> LocalDateTime.ofInstant(instant(tape, token), ZoneOffset.UTC);
      case TIMESTAMP -> instant(tape, token);
      case STRING -> tape.text(token);
      case JSON -> JsonText.of(tape, token);
    };
  }

  private Instant instant(Tape tape, int token) {
    time.read(tape, token);
    return Instant.EPOCH.plus(Duration.of(time.epochMicros(), ChronoUnit.MICROS));
  }
}
