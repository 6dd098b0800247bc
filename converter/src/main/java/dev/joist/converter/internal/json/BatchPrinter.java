package dev.joist.converter.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.converter.column.Batch;
import dev.joist.converter.column.FieldCursor;
import dev.joist.converter.column.Form;
import dev.joist.converter.column.Node;
import dev.joist.converter.column.PathStep;
import dev.joist.converter.internal.decode.UnreadableParquet;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.JsonText;
import java.util.Arrays;
import java.util.List;

/**
 * Prints the rows of a {@link Batch} as JSON Lines. A null field of a struct is left out, whereas a
 * null element of a list or value of a map is printed.
 */
public final class BatchPrinter {
  private static final byte[] NULL = "null".getBytes(UTF_8);

  /** How much text is printed at once. Long field names can make it far larger than its batch. */
  private static final int MOST_TEXT = 4 << 20;

  /** A buffer that grows is copied, and so needs about this many times its size for a moment. */
  private static final int ROOM_TO_GROW = 3;

  private final Batch batch;
  private final int rows;
  private final Field root;
  private int row;
  private final LeafPrinter leaves = new LeafPrinter();

  /**
   * A field with the cursor over its values.
   *
   * @param label the padded text that precedes the value in a struct, as in {@code "id":}
   * @param parts a struct's fields that have values, a list's element, or a map's key and value
   */
  @SuppressWarnings("ArrayRecordComponent") // Fields are never compared.
  private record Field(Node node, Form form, FieldCursor cursor, ByteSink label, Field[] parts) {}

  /** Creates a printer of the first rows of a batch. */
  public BatchPrinter(Batch batch, int rows) {
    this.batch = batch;
    this.rows = rows;
    root = fieldOf(batch.schema());
  }

  public boolean hasMore() {
    return row < rows;
  }

  /**
   * Appends the next rows. That is all of them, unless their text is very long.
   *
   * @throws UnreadableParquet if a value cannot be printed, such as a string that is not UTF-8
   */
  public void printMore(ByteSink out) {
    for (; row < rows && out.size() < MOST_TEXT; row++) {
      printStruct(root, row, out);
      out.write('\n');
    }
  }

  private Field fieldOf(Node node) {
    List<Node> parts =
        node.form() == Form.STRUCT
            ? node.children().stream().filter(child -> batch.bufferOf(child).count() > 0).toList()
            : node.form().isLeaf() ? List.of() : node.children().get(0).children();
    byte[] name = node.path().isEmpty() ? new byte[0] : node.level().name().getBytes(UTF_8);
    ByteSink label = new ByteSink();
    JsonText.string(name, 0, name.length, label);
    label.write(':');
    return new Field(
        node,
        node.form(),
        FieldCursor.of(batch, node),
        label,
        parts.stream().map(this::fieldOf).toArray(Field[]::new));
  }

  /** Prints the value that the field's cursor has just visited, which has this index. */
  private void print(Field field, int index, ByteSink out) {
    if (field.form == Form.STRUCT) {
      printStruct(field, index, out);
    } else if (field.form == Form.LIST || field.form == Form.MAP) {
      printEntries(field, index, out);
    } else if (!leaves.print(field.cursor.value(), out)) {
      throw new UnreadableParquet(
          "its column "
              + String.join(".", PathStep.names(field.node.path()))
              + " has text that is not UTF-8");
    }
  }

  private void printStruct(Field struct, int index, ByteSink out) {
    out.write('{');
    int start = out.size();
    for (Field member : struct.parts) {
      int own = member.cursor.visit(index);
      if (own >= 0) {
        out.writePadded(member.label.array(), 0, member.label.size());
        print(member, own, out);
        out.write(',');
      }
    }
    close(start, '}', out);
  }

  private void printEntries(Field container, int index, ByteSink out) {
    boolean isMap = container.form == Form.MAP;
    Field value = container.parts[isMap ? 1 : 0];
    out.write(isMap ? '{' : '[');
    int start = out.size();
    for (int entry = container.cursor.firstEntry(index),
            end = container.cursor.firstEntry(index + 1);
        entry < end;
        entry++) {
      checkRoom(out);
      if (isMap) {
        printKey(container.parts[0], entry, out);
      }
      int own = value.cursor.visit(entry);
      if (own < 0) {
        out.write(NULL);
      } else {
        print(value, own, out);
      }
      out.write(',');
    }
    close(start, isMap ? '}' : ']', out);
  }

  /** Prints a map's key. JSON has only strings as keys, so any other is put in quotes. */
  private void printKey(Field key, int entry, ByteSink out) {
    int start = out.size();
    print(key, key.cursor.visit(entry), out);
    if (out.array()[start] != '"') {
      // Each map within a key doubles the backslashes of the keys within it.
      checkRoom(out);
      byte[] text = Arrays.copyOfRange(out.array(), start, out.size());
      out.resize(start);
      JsonText.string(text, 0, text.length, out);
    }
    out.write(':');
  }

  /**
   * Refuses a row whose text would fill the heap. A few bytes can stand for millions of entries.
   */
  private static void checkRoom(ByteSink out) {
    if (out.size() > MOST_TEXT) {
      UnreadableParquet.affordable((long) ROOM_TO_GROW * out.size());
    }
  }

  /** Writes the closing bracket, in place of the last comma if anything follows {@code start}. */
  private static void close(int start, char bracket, ByteSink out) {
    out.resize(Math.max(start, out.size() - 1));
    out.write(bracket);
  }
}
