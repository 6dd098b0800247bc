package dev.joist.converter.key;

import dev.joist.core.tape.Bytes;
import dev.joist.core.tape.Slot;
import dev.joist.core.tape.Tape;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads one field, at a path of keys, of record after record. It serves one thread. */
public final class FieldReader {
  private static final int PLACES = 1 << 10;

  private final FieldPath path;
  private final byte[][] bytes = new byte[PLACES][];
  private final String[] texts = new String[PLACES];

  // Where the field last stood. Most records have it in the same place.
  private @Nullable Slot slot;
  private int offset;

  public FieldReader(FieldPath path) {
    this.path = path;
  }

  /**
   * Returns the type that the value at a path of keys is stored as; JSON if it has none of its own.
   */
  public static Type typeAt(Type.Struct schema, FieldPath path) {
    Type type = schema;
    for (FieldPath.Step step : path.steps()) {
      FieldPath.Step down =
          switch (type.form()) {
            case MAP -> FieldPath.Each.MAP_VALUE;
            case LEAF, STRUCT, LIST -> step;
          };
      type = type.child(down).orElse(Type.Scalar.JSON);
    }
    return type;
  }

  /** Returns the token of its value; -1 if it is absent or null. */
  public int find(Tape tape, int record) {
    int token = record + offset;
    if (token >= tape.next(record) || tape.slot(token) != slot) {
      token = record;
      for (FieldPath.Step step : path.steps()) {
        token = tape.member(token, ((FieldPath.Key) step).name());
        if (token < 0) {
          return -1;
        }
      }
      slot = tape.slot(token);
      offset = token - record;
    }
    return tape.tag(token) == Tape.NULL ? -1 : token;
  }

  /** Returns a string, without decoding and hashing again one that came lately. */
  public String text(Tape tape, int token) {
    byte[] text = tape.textArray(token);
    int start = tape.textStart(token);
    int length = tape.textLength(token);
    int place = Bytes.hash(text, start, length, 0) & (PLACES - 1);
    byte[] known = bytes[place];
    if (known == null
        || known.length != length + Long.BYTES
        || !Bytes.equal(known, 0, text, start, length)) {
      bytes[place] = Arrays.copyOfRange(text, start, start + length + Long.BYTES);
      texts[place] = tape.text(token);
    }
    return texts[place];
  }
}
