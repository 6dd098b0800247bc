package dev.joist.converter.internal.column;

import static java.util.Objects.requireNonNull;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import dev.joist.inference.spi.tape.ByteSink;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The values of one field in one batch. Null and absent values take no room and no time, so wide,
 * sparse records are cheap, and a field that is first seen later needs nothing filled in.
 *
 * <p>A <em>place</em> is somewhere the field could have a value: each value of the struct above it,
 * or each entry of the lists or maps above it.
 */
public final class FieldBuffer {
  /** How a field's tokens are stored; a flat list of the types, for one quick switch. */
  enum Form {
    STRUCT,
    LIST,
    MAP,
    BOOLEAN,
    INT64,
    DOUBLE,
    DECIMAL,
    DATE,
    TIME,
    STRING,
    JSON,
    /** A field that the batch's type leaves out. */
    SKIPPED
  }

  final Type type;
  final Form form;
  final ByteSink values = new ByteSink();

  /** For each list or map, the place of its first entry. */
  final Ints starts = new Ints();

  /** The place of each value. Empty as long as no place was passed over. */
  final Ints places = new Ints();

  /** The struct whose values are its places; null if those are entries. */
  private final @Nullable FieldBuffer struct;

  /** Where the key of each of its places goes, if it holds a map's values. */
  final @Nullable FieldBuffer keys;

  private final Map<String, FieldBuffer> members = new HashMap<>();
  private @Nullable Map<String, Type> memberTypes;
  private @Nullable FieldBuffer entries;
  private int count;
  private int entriesSeen;

  FieldBuffer(Type type, Form form, @Nullable FieldBuffer struct, @Nullable FieldBuffer keys) {
    this.type = type;
    this.form = form;
    this.struct = struct;
    this.keys = keys;
  }

  /** Returns how many values it has. */
  public int count() {
    return count;
  }

  /** Returns a leaf's values, one after another, as {@link Physical} describes them. */
  public ByteSink values() {
    return values;
  }

  /** Moves on to the place of the next token, null or not, and returns it. */
  int nextPlace() {
    return struct != null ? struct.count - 1 : entriesSeen++;
  }

  /** Returns how many entries its lists or maps have had. */
  int entryCount() {
    return entries == null ? 0 : entries.entriesSeen;
  }

  /** Counts a value at a place. */
  void fill(int place) {
    if (place != count) {
      notePlace(place);
    }
    count++;
  }

  /** Returns the buffer of a struct's key, making it if the type has that key. */
  @Nullable FieldBuffer growingMember(String key) {
    FieldBuffer member = members.get(key);
    if (member == null && memberTypes().containsKey(key)) {
      Type memberType = requireNonNull(memberTypes().get(key));
      member = new FieldBuffer(memberType, formOf(memberType), this, null);
      members.put(key, member);
    }
    return member;
  }

  /** Returns the buffer of a list's elements or a map's values. */
  FieldBuffer growingEntries() {
    if (entries == null) {
      Type entry = type instanceof Type.MapOf map ? map.value() : ((Type.ListOf) type).element();
      FieldBuffer mapKeys =
          form == Form.MAP ? new FieldBuffer(Type.Scalar.STRING, Form.STRING, null, null) : null;
      entries = new FieldBuffer(entry, formOf(entry), null, mapKeys);
    }
    return entries;
  }

  /** Returns whether a step leads somewhere in a value of its type. */
  boolean admits(FieldPath.Step step) {
    return form
        == (step instanceof FieldPath.Key
            ? Form.STRUCT
            : step == FieldPath.Each.ELEMENT ? Form.LIST : Form.MAP);
  }

  /** Returns the buffer that an admitted step leads to, or null if nothing was ever there. */
  @Nullable FieldBuffer child(FieldPath.Step step) {
    return step instanceof FieldPath.Key key ? members.get(key.name()) : entries;
  }

  /** Empties it and all below it, keeping the memory. */
  void clear() {
    count = 0;
    entriesSeen = 0;
    values.resize(0);
    starts.resize(0);
    places.resize(0);
    below().forEach(FieldBuffer::clear);
  }

  /** Returns roughly how much memory it and all below it hold. */
  long memory() {
    long bytes =
        values.array().length
            + (long) Integer.BYTES * (starts.array().length + places.array().length);
    for (FieldBuffer buffer : below()) {
      bytes += buffer.memory();
    }
    return bytes;
  }

  private List<FieldBuffer> below() {
    List<FieldBuffer> below = new ArrayList<>(members.values());
    if (entries != null) {
      below.add(entries);
    }
    if (keys != null) {
      below.add(keys);
    }
    return below;
  }

  private void notePlace(int place) {
    while (places.size() < count) {
      places.add(places.size());
    }
    places.add(place);
  }

  private Map<String, Type> memberTypes() {
    if (memberTypes == null) {
      memberTypes = new HashMap<>();
      for (Type.Field field : ((Type.Struct) type).fields()) {
        memberTypes.put(field.name(), field.type());
      }
    }
    return memberTypes;
  }

  private static Form formOf(Type type) {
    if (type instanceof Type.Scalar scalar) {
      return switch (scalar) {
        case BOOLEAN -> Form.BOOLEAN;
        case INT64 -> Form.INT64;
        case DOUBLE -> Form.DOUBLE;
        case DATE -> Form.DATE;
        case LOCAL_TIMESTAMP, TIMESTAMP -> Form.TIME;
        case STRING -> Form.STRING;
        case JSON -> Form.JSON;
      };
    }
    if (type instanceof Type.Decimal) {
      return Form.DECIMAL;
    }
    return type instanceof Type.Struct
        ? Form.STRUCT
        : type instanceof Type.ListOf ? Form.LIST : Form.MAP;
  }
}
