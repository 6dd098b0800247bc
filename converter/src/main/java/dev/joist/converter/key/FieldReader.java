package dev.joist.converter.key;

import dev.joist.core.tape.Bytes;
import dev.joist.core.tape.Slot;
import dev.joist.core.tape.Tape;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds one field, such as {@code user.id}, in each record of a {@link Tape}, which is parsed JSON
 * as a flat list of tokens. The field's path may go through objects, but not through lists. A
 * reader is not thread-safe.
 */
public final class FieldReader {
  private static final int CACHE_SIZE = 1 << 10;

  private final FieldPath path;
  private final byte[][] bytes = new byte[CACHE_SIZE][];
  private final String[] texts = new String[CACHE_SIZE];

  // Most records have the field at the same position, so find() first tries where the field was
  // last found. `offset` is that position, in tokens from the start of the record. `slot`
  // identifies the field's path on the tape, and confirms that the token there is the right field.
  private @Nullable Slot slot;
  private int offset;

  public FieldReader(FieldPath path) {
    this.path = path;
  }

  /**
   * Returns the type under which the schema stores the field at a path such as {@code user.id}.
   * Returns the JSON type if the schema has no field at that path.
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

  /**
   * Returns the index of the token with the field's value in a record, or -1 if the field is absent
   * or null.
   */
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

  /**
   * Returns the string at a token. Recent strings are cached, so that a repeated value is neither
   * decoded again nor has its {@code String.hashCode} computed again.
   */
  public String text(Tape tape, int token) {
    byte[] text = tape.textArray(token);
    int start = tape.textStart(token);
    int length = tape.textLength(token);
    int place = Bytes.hash(text, start, length, 0) & (CACHE_SIZE - 1);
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
