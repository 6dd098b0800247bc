package dev.joist.converter.key;

import dev.joist.converter.column.LeafValue;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Tape;
import dev.joist.inference.Type;
import dev.joist.inference.shape.TypeQueries;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Encodes a record's order-by values as bytes, so that of two records with the same key the one
 * with the greater bytes wins. The format must not change, because tables persist these bytes in
 * their record of past loads.
 *
 * <p>A single ascending field is just its {@link OrderFieldBytes}. Otherwise each field is a byte
 * that says whether it has a value, and then its bytes, with 255 after each zero and two zeros at
 * the end. That keeps their order when the next field follows. The bytes of a descending field are
 * inverted.
 */
public final class OrderBytes {
  private static final int ALL_BITS = 0xFF;

  private final List<Order> order;
  private final List<OrderFieldBytes> fields;
  private final ByteSink value = new ByteSink();

  /** Without any field, nothing is written, so that all records tie. */
  public OrderBytes(List<Order> order, Type.Struct schema) {
    this.order = order;
    fields = order.stream().map(each -> new OrderFieldBytes(each.field(), schema)).toList();
  }

  public static boolean takes(Type type) {
    return TypeQueries.isLeaf(type) && !TypeQueries.isJson(type);
  }

  public void write(Tape tape, int record, ByteSink out) {
    if (isBare(order)) {
      fields.get(0).write(tape, record, out);
      return;
    }
    for (int field = 0; field < fields.size(); field++) {
      value.resize(0);
      fields.get(field).write(tape, record, value);
      frame(field, out);
    }
  }

  /**
   * Appends the value of the order-by field with this index, for a row that is already in the
   * table. A null loses to every value.
   */
  public void writeStored(int field, @Nullable LeafValue stored, ByteSink out) {
    if (isBare(order)) {
      fields.get(0).writeStored(stored, out);
    } else if (stored == null) {
      out.write(0);
    } else {
      value.resize(0);
      fields.get(field).writeStored(stored, value);
      frame(field, out);
    }
  }

  /** Returns the bytes of each field of a record's order. */
  static List<byte[]> split(byte[] bytes, List<Order> order) {
    if (isBare(order)) {
      return List.of(bytes);
    }
    List<byte[]> values = new ArrayList<>();
    int at = 0;
    for (Order field : order) {
      byte zero = (byte) (field.isDescending() ? ALL_BITS : 0);
      ByteSink value = new ByteSink();
      for (at++; bytes[at] != zero || bytes[at + 1] != zero; at += bytes[at] == zero ? 2 : 1) {
        value.write(bytes[at] ^ zero);
      }
      at += 2;
      values.add(value.toByteArray());
    }
    return values;
  }

  private static boolean isBare(List<Order> order) {
    return order.size() == 1 && !order.get(0).isDescending();
  }

  private void frame(int field, ByteSink out) {
    int flip = order.get(field).isDescending() ? ALL_BITS : 0;
    out.write(1);
    for (int at = 0; at < value.size(); at++) {
      out.write(value.array()[at] ^ flip);
      if (value.array()[at] == 0) {
        out.write(ALL_BITS ^ flip);
      }
    }
    out.write(flip);
    out.write(flip);
  }
}
