package dev.joist.converter.compare;

import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Bytes;
import dev.joist.core.tape.TimeText;
import java.util.List;
import java.util.StringJoiner;

/**
 * A view of one <em>entry</em>: the values that some fields have in one row, and their place. An
 * entry holds, in order, its length, the length and the hash of its key, the key and the details of
 * each value (see {@link ValueBytes}), and the numbers of its row, file, line and column. One view
 * is moved from entry to entry.
 */
public final class ValueEntry {
  private static final int KEY_LENGTH_AT = Integer.BYTES;
  private static final int HASH_AT = 2 * Integer.BYTES;
  private static final int KEY_AT = 3 * Integer.BYTES;

  /** The size of a short entry, such as that of one integer. */
  static final int USUAL_BYTES = 32;

  private final int fields;
  private final Varints reader = new Varints();
  private final TimeText time = new TimeText();
  private byte[] bytes = {};
  private int at;

  ValueEntry(int fields) {
    this.fields = fields;
  }

  public static int length(byte[] bytes, int at) {
    return Bytes.int32(bytes, at);
  }

  /**
   * Returns the bucket of an entry. It depends on the key alone, and is the same on every machine.
   */
  public static int bucket(byte[] bytes, int at) {
    return hash(bytes, at) >>> (Integer.SIZE - ValueBuckets.BITS);
  }

  /** Returns the hash of an entry's key. */
  static int hash(byte[] bytes, int at) {
    return Bytes.int32(bytes, at + HASH_AT);
  }

  /** Appends room for the start of an entry. Its key is to follow. */
  static void begin(ByteSink out) {
    out.reserve(KEY_AT);
    out.resize(out.size() + KEY_AT);
  }

  /** Notes that the key of the entry at {@code start} ends here. */
  static void endKey(int start, ByteSink out) {
    int length = out.size() - start - KEY_AT;
    Bytes.putInt32(out.array(), start + KEY_LENGTH_AT, length);
    Bytes.putInt32(
        out.array(), start + HASH_AT, Bytes.hash(out.array(), start + KEY_AT, length, 0));
  }

  static void end(int start, ByteSink out) {
    Bytes.putInt32(out.array(), start, out.size() - start);
  }

  ValueEntry moveTo(byte[] bytes, int at) {
    this.bytes = bytes;
    this.at = at;
    return this;
  }

  int hash() {
    return hash(bytes, at);
  }

  /**
   * Returns a hash of the key that is evenly spread within one bucket, whose own hashes all start
   * alike.
   */
  int hashInBucket() {
    return (int) Bytes.mix(hash());
  }

  /** Appends the entry to {@code out}, and returns where it starts there. */
  int copyTo(ByteSink out) {
    int start = out.size();
    out.writePadded(bytes, at, length(bytes, at));
    return start;
  }

  /** Fills {@code out} with bytes that are equal for two entries exactly if their values are. */
  void writeComparable(List<Precision> precisions, ByteSink out) {
    out.resize(0);
    out.writePadded(bytes, at + KEY_AT, keyLength());
    details();
    for (int field = 0; field < fields; field++) {
      int start = reader.position();
      int length = (int) reader.next();
      switch (precisions.get(field)) {
        case EXACT -> out.writePadded(bytes, start, reader.position() - start + length);
        case NANOSECONDS ->
            out.writeInt32(
                time.read(bytes, reader.position(), length) == TimeText.TEXT
                    ? 0
                    : time.nanoOfMicro());
        case COARSE -> {}
      }
      reader.skip(length);
    }
  }

  long row() {
    return position().next();
  }

  int file() {
    position().next();
    return (int) reader.next();
  }

  ValueBytes.Decoded firstValue() {
    return ValueBytes.read(new Varints().moveTo(bytes, at + KEY_AT), details());
  }

  Place place() {
    Varints key = new Varints().moveTo(bytes, at + KEY_AT);
    StringJoiner values = new StringJoiner(", ");
    details();
    for (int field = 0; field < fields; field++) {
      values.add(ValueBytes.read(key, reader).excerpt());
    }
    return new Place(
        reader.next(), (int) reader.next(), reader.next(), reader.next(), values.toString());
  }

  private int keyLength() {
    return Bytes.int32(bytes, at + KEY_LENGTH_AT);
  }

  private Varints details() {
    return reader.moveTo(bytes, at + KEY_AT + keyLength());
  }

  private Varints position() {
    details();
    for (int field = 0; field < fields; field++) {
      reader.skip((int) reader.next());
    }
    return reader;
  }
}
