package dev.joist.iceberg.internal.schema;

import dev.joist.converter.column.Form;
import dev.joist.converter.key.FieldReader;
import dev.joist.converter.layout.Partition;
import dev.joist.converter.layout.Partitioning;
import dev.joist.core.tape.JsonText;
import dev.joist.core.tape.NumberText;
import dev.joist.core.tape.Tape;
import dev.joist.core.tape.TimeText;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import dev.joist.inference.shape.NarrowType;
import dev.joist.inference.typing.Site;
import java.io.Serializable;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.transforms.Transform;
import org.apache.iceberg.transforms.Transforms;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.util.ByteBuffers;
import org.jspecify.annotations.Nullable;

/**
 * Assigns records to partitions by Iceberg's transforms. Each partition is identified by a name
 * that encodes its values, separated by slashes. A value is written as {@code x} followed by its
 * serialized bytes in hexadecimal. For example, {@code x6162/null} stands for the string "ab" and a
 * null. The name only groups rows, and is never used as a directory name.
 *
 * @param asked the partition fields given with {@code --partition-by}, if the table is still to be
 *     created; otherwise empty
 * @param narrowTypes the source columns that have a type that Joist lacks
 */
public record HiddenPartitions(
    List<Level> levels, List<Partition> asked, Map<FieldPath, NarrowType> narrowTypes)
    implements Partitioning {
  private static final String NULL = "null";
  private static final int MAX_CACHED_NAMES = 1 << 14;

  /**
   * One partition field: its source column, and Iceberg's name of its transform, such as {@code
   * day}.
   */
  record Level(FieldPath field, String transform) implements Serializable {
    static Level of(Partition partition) {
      return new Level(
          partition.field(),
          partition.buckets() > 0
              ? "bucket[" + partition.buckets() + "]"
              : Objects.toString(partition.unit(), "identity"));
    }

    @Override
    public String toString() {
      return transform.equals("identity")
          ? field.toString()
          : transform.endsWith("]")
              ? transform.replace("[", "(").replace("]", ", ") + field + ")"
              : transform + "(" + field + ")";
    }
  }

  /** Decodes a partition's name into its partition values. */
  public static StructLike values(String name, PartitionSpec spec) {
    PartitionData values = new PartitionData(spec.partitionType());
    Iterator<String> parts = List.of(name.split("/", -1)).iterator();
    for (int i = 0; i < spec.fields().size(); i++) {
      String part = spec.fields().get(i).transform().isVoid() ? NULL : parts.next();
      Object value =
          part.equals(NULL)
              ? null
              : Conversions.fromByteBuffer(
                  spec.partitionType().fields().get(i).type(),
                  ByteBuffer.wrap(HexFormat.of().parseHex(part.substring(1))));
      values.set(i, value instanceof CharSequence text ? text.toString() : value);
    }
    return values;
  }

  @Override
  public List<FieldPath> fields() {
    return levels.stream().map(Level::field).toList();
  }

  @Override
  public List<FieldPath> typedFields() {
    return fields();
  }

  @Override
  public boolean canName(Site record) {
    return true;
  }

  @Override
  public void checkFits(Type.Struct schema) {
    asked.forEach(partition -> partition.checkFits(schema));
  }

  @Override
  public Namer namer(Type.Struct schema) {
    List<Reader> readers =
        levels.stream()
            .map(
                level ->
                    new Reader(
                        level,
                        FieldReader.typeAt(schema, level.field),
                        narrowTypes.get(level.field)))
            .toList();
    return (tape, record) -> {
      String name = "";
      for (Reader reader : readers) {
        name = name.isEmpty() ? reader.name(tape, record) : name + "/" + reader.name(tape, record);
      }
      return name;
    };
  }

  /** Computes one partition field's part of the partition name, for each record in turn. */
  private static final class Reader {
    private final FieldReader field;
    private final Type type;
    private final Form form;
    private final @Nullable NarrowType narrow;
    private final @Nullable Function<Object, Object> transform;
    private final org.apache.iceberg.types.Type result;
    private final Map<Object, String> names = new HashMap<>();
    private final NumberText number = new NumberText();
    private final TimeText time = new TimeText();

    @SuppressWarnings("unchecked") // The transform only gets values of its bound type.
    Reader(Level level, Type type, @Nullable NarrowType narrow) {
      this.narrow = narrow;
      this.type = type;
      field = new FieldReader(level.field);
      form = Form.of(type);
      Transform<Object, Object> unbound =
          (Transform<Object, Object>) Transforms.fromString(level.transform);
      org.apache.iceberg.types.Type source =
          narrow != null ? IcebergTypes.of(narrow) : IcebergTypes.of(type);
      // While the schema is still being inferred, a column may have a type that the transform does
      // not accept, such as a string for day(). Every record then gets the null partition. That
      // result is never committed: either the column's type changes later, or the load fails.
      transform = unbound.canTransform(source) ? unbound.bind(source) : null;
      result = unbound.getResultType(source);
    }

    String name(Tape tape, int record) {
      int token = field.find(tape, record);
      if (token < 0 || transform == null) {
        return NULL;
      }
      if (names.size() > MAX_CACHED_NAMES) {
        names.clear();
      }
      return names.computeIfAbsent(
          transform.apply(value(tape, token)),
          value ->
              "x"
                  + HexFormat.of()
                      .formatHex(ByteBuffers.toByteArray(Conversions.toByteBuffer(result, value))));
    }

    private Object value(Tape tape, int token) {
      if (narrow != null) {
        return switch (narrow) {
          case INT32 -> (int) number.longOf(tape, token);
          case FLOAT -> (float) number.doubleOf(tape, token);
          case UUID -> UUID.fromString(tape.text(token));
          case BINARY -> ByteBuffer.wrap(Base64.getDecoder().decode(tape.text(token)));
        };
      }
      return switch (form) {
        case BOOLEAN -> tape.tag(token) == Tape.TRUE;
        case INT64 -> number.longOf(tape, token);
        case DOUBLE -> number.doubleOf(tape, token);
        case DECIMAL ->
            number
                .decimalOf(tape, token)
                .setScale(((Type.Decimal) type).scale(), RoundingMode.UNNECESSARY);
        case DATE -> timeAt(tape, token).epochDay();
        case TIME -> timeAt(tape, token).epochMicros();
        case NANO_TIME -> timeAt(tape, token).epochNanos();
        case STRING -> field.text(tape, token);
        case JSON, STRUCT, LIST, MAP, ENTRIES, FOREIGN, SKIPPED -> JsonText.of(tape, token);
      };
    }

    private TimeText timeAt(Tape tape, int token) {
      time.read(tape, token);
      return time;
    }
  }
}
