package dev.joist.converter.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.converter.column.Form;
import dev.joist.core.json.JsonDocument;
import dev.joist.core.json.JsonFile;
import dev.joist.core.tape.Bytes;
import dev.joist.core.tape.Tape;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import dev.joist.inference.shape.TimeForms;
import dev.joist.inference.shape.TypeQueries;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Turns a stored key and its order back into a record, by undoing {@link KeyBytes} and {@link
 * OrderBytes}.
 */
public record KeyRecords(List<FieldPath> key, List<Order> order, Function<FieldPath, Type> types) {
  /** Returns the record as one line of JSON, with just the fields of the key and the order. */
  public String toJson(byte[] keyBytes, byte[] orderBytes) {
    Map<String, Object> record = new LinkedHashMap<>();
    Iterator<byte[]> orderValues = OrderBytes.split(orderBytes, order).iterator();
    order.forEach(
        each ->
            put(
                record,
                each.field(),
                order(ByteBuffer.wrap(orderValues.next()), types.apply(each.field()))));
    int at = 0;
    for (FieldPath field : key) {
      int length = Bytes.int32(keyBytes, at);
      put(
          record,
          field,
          value(ByteBuffer.wrap(keyBytes, at + Integer.BYTES, length), types.apply(field)));
      at += Integer.BYTES + length;
    }
    return JsonDocument.printInLine(record);
  }

  private static void put(Map<String, Object> object, FieldPath field, Object value) {
    for (FieldPath.Step step : field.parent().steps()) {
      object =
          JsonFile.asObject(
                  object.computeIfAbsent(
                      ((FieldPath.Key) step).name(), absent -> new LinkedHashMap<String, Object>()))
              .orElseThrow();
    }
    object.put(((FieldPath.Key) field.last()).name(), value);
  }

  private static Object value(ByteBuffer bytes, Type type) {
    return switch (Form.of(type)) {
      case BOOLEAN -> bytes.get() == Tape.TRUE;
      case INT64 -> Sortable.readLong(bytes);
      case DOUBLE -> Sortable.readDouble(bytes);
      case DECIMAL ->
          new JsonFile.Numeral(Sortable.readDecimal(bytes, (Type.Decimal) type).toPlainString());
      case DATE -> LocalDate.ofEpochDay(Sortable.readLong(bytes)).toString();
      case TIME -> time(Instant.EPOCH.plus(Sortable.readLong(bytes), ChronoUnit.MICROS), type);
      case NANO_TIME -> time(Instant.EPOCH.plusNanos(Sortable.readLong(bytes)), type);
      case STRING -> UTF_8.decode(bytes).toString();
      // The text is printed as it stands, like that of a number.
      case JSON, STRUCT, LIST, MAP, ENTRIES, FOREIGN, SKIPPED ->
          new JsonFile.Numeral(UTF_8.decode(bytes).toString());
    };
  }

  /** A string that is a time comes back in another spelling, which sorts in the same place. */
  private static Object order(ByteBuffer bytes, Type type) {
    if (!TimeForms.isTime(type) && !TypeQueries.isString(type)) {
      return value(bytes, type);
    }
    if (bytes.get() != OrderFieldBytes.TIME) {
      return UTF_8.decode(bytes).toString();
    }
    Instant whole = Instant.EPOCH.plus(Sortable.readLong(bytes), ChronoUnit.MICROS);
    Instant time =
        whole.plusNanos(new BigDecimal("0" + UTF_8.decode(bytes)).movePointRight(3).longValue());
    return TypeQueries.isDate(type)
        ? LocalDate.ofInstant(time, ZoneOffset.UTC).toString()
        : time(time, type);
  }

  private static String time(Instant time, Type type) {
    String text = time.toString();
    return TypeQueries.isInstant(type) || TypeQueries.isString(type)
        ? text
        : text.substring(0, text.length() - 1);
  }
}
