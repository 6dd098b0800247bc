package dev.joist.iceberg.internal.upsert;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.key.KeyBytes;
import dev.joist.core.tape.ByteSink;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ByteBuffers;
import org.jspecify.annotations.Nullable;

/**
 * Says which data files have bounds that a key of the batch lies within. The bounds of a field cut
 * its values into slots: each bound itself, and each gap beside one. A key marks its slot.
 */
final class KeyRanges {
  private final List<Types.NestedField> fields;
  private final List<List<byte[]>> bounds = new ArrayList<>();
  private final List<BitSet> marked = new ArrayList<>();

  KeyRanges(List<Types.NestedField> fields, List<DataFile> files) {
    this.fields = fields;
    for (Types.NestedField field : fields) {
      Set<byte[]> sorted = new TreeSet<>(Arrays::compareUnsigned);
      for (DataFile file : files) {
        bound(file.lowerBounds(), field).ifPresent(sorted::add);
        bound(file.upperBounds(), field).ifPresent(sorted::add);
      }
      bounds.add(List.copyOf(sorted));
      marked.add(new BitSet());
    }
  }

  /** Takes a key, as {@link KeyBytes} writes it. */
  void mark(ByteBuffer key) {
    for (int field = 0; field < fields.size(); field++) {
      byte[] value = new byte[key.order(ByteOrder.LITTLE_ENDIAN).getInt()];
      key.get(value);
      marked.get(field).set(slot(field, value));
    }
  }

  boolean mayMatch(DataFile file) {
    return IntStream.range(0, fields.size()).allMatch(field -> mayMatch(file, field));
  }

  private boolean mayMatch(DataFile file, int field) {
    int first =
        marked
            .get(field)
            .nextSetBit(
                bound(file.lowerBounds(), fields.get(field))
                    .map(least -> slot(field, least))
                    .orElse(0));
    return first >= 0
        && bound(file.upperBounds(), fields.get(field))
            .map(greatest -> first <= slot(field, greatest))
            .orElse(true);
  }

  private int slot(int field, byte[] value) {
    int found = Collections.binarySearch(bounds.get(field), value, Arrays::compareUnsigned);
    return found >= 0 ? 2 * found + 1 : 2 * (-found - 1);
  }

  /** The bounds of a double leave NaN out, so they rule out no file. */
  private static Optional<byte[]> bound(
      @Nullable Map<Integer, ByteBuffer> bounds, Types.NestedField field) {
    ByteBuffer stored = bounds == null ? null : bounds.get(field.fieldId());
    if (stored == null || field.type().equals(Types.DoubleType.get())) {
      return Optional.empty();
    }
    Object value =
        field.type().equals(Types.StringType.get())
            ? ByteBuffers.toByteArray(stored)
            : Conversions.fromByteBuffer(field.type(), stored);
    ByteSink bytes = new ByteSink();
    KeyBytes.writeStored(requireNonNull(StoredColumn.asStored(value)), bytes);
    return Optional.of(Arrays.copyOfRange(bytes.array(), Integer.BYTES, bytes.size()));
  }
}
