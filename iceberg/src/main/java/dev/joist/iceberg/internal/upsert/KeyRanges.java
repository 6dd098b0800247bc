package dev.joist.iceberg.internal.upsert;

import dev.joist.converter.column.LeafType;
import dev.joist.converter.column.LeafValue;
import dev.joist.converter.key.KeyBytes;
import dev.joist.core.tape.ByteSink;
import dev.joist.iceberg.internal.read.ColumnTrees;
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
import org.jspecify.annotations.Nullable;

/**
 * Finds the data files that an upsert must read, by comparing each file's lower and upper bounds
 * with the primary keys of the batch (the records being loaded).
 *
 * <p>For each key field, the sorted bounds of all files divide the possible values into slots. For
 * example, the bounds 10 and 20 give five slots: below 10, exactly 10, between 10 and 20, exactly
 * 20, and above 20. Each key of the batch marks the slot that it falls in. A file may match if its
 * range covers a marked slot in every key field.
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

  /**
   * Marks, for each field of one primary key being loaded, the slot that the field's value falls
   * in. The key is encoded as {@link KeyBytes} writes it.
   */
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

  /**
   * Returns a file's lower or upper bound for a key field, encoded as {@link KeyBytes} encodes that
   * field, or empty if the file has none. The bounds of a double are ignored: they leave out NaN,
   * so they cannot rule out a file. So are those of a UUID, on whose order engines disagree.
   */
  private static Optional<byte[]> bound(
      @Nullable Map<Integer, ByteBuffer> bounds, Types.NestedField field) {
    ByteBuffer stored = bounds == null ? null : bounds.get(field.fieldId());
    if (stored == null
        || field.type().equals(Types.DoubleType.get())
        || field.type().equals(Types.UUIDType.get())) {
      return Optional.empty();
    }
    Object value =
        field.type().equals(Types.StringType.get())
            ? stored
            : Conversions.fromByteBuffer(field.type(), stored);
    LeafType type = ColumnTrees.leafOf(field);
    ByteSink bytes = new ByteSink();
    KeyBytes.writeStored(new LeafValue(type, ColumnTrees.encode(value, type)).next(), bytes);
    return Optional.of(Arrays.copyOfRange(bytes.array(), Integer.BYTES, bytes.size()));
  }
}
