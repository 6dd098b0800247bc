package dev.joist.converter.compare;

import dev.joist.converter.column.Ints;
import dev.joist.core.tape.ByteSink;
import dev.joist.inference.FieldPath;
import dev.joist.inference.scan.Places;
import java.util.List;

/**
 * Encodes the values that some fields have in a row as a {@link ValueEntry}. It is not thread-safe.
 */
public final class EntryWriter {
  private final FieldValues[] fields;
  private final ValueBytes values = new ValueBytes();
  private final ByteSink details = new ByteSink();
  private final int[] tokens;

  /** Only a single field may lie in a list or a map. */
  public EntryWriter(List<FieldPath> fields) {
    this.fields = fields.stream().map(FieldValues::new).toArray(FieldValues[]::new);
    tokens = new int[fields.size()];
  }

  /**
   * Appends an entry for each value of the first field. Appends none if the row is a deletion, or
   * one of the fields is null.
   */
  public void write(RowWalk row, ByteSink out) {
    if (row.isTombstone()) {
      return;
    }
    for (int field = 1; field < fields.length; field++) {
      Ints found = fields[field].in(row.tape(), row.token());
      if (found.size() == 0) {
        return;
      }
      tokens[field] = found.array()[0];
    }
    Ints first = fields[0].in(row.tape(), row.token());
    for (int i = 0; i < first.size(); i++) {
      tokens[0] = first.array()[i];
      writeEntry(row, out);
    }
  }

  private void writeEntry(RowWalk row, ByteSink out) {
    int start = out.size();
    ValueEntry.begin(out);
    details.resize(0);
    for (int token : tokens) {
      values.write(row.tape(), token, out, details);
    }
    ValueEntry.endKey(start, out);
    out.writePadded(details.array(), 0, details.size());
    Places place = row.placeOf(tokens[0]);
    byte[] room = out.reserve(4 * Varints.MOST_BYTES);
    int end = Varints.write(row.number(), room, out.size());
    end = Varints.write(row.file(), room, end);
    end = Varints.write(place.line(), room, end);
    out.resize(Varints.write(place.column(), room, end));
    ValueEntry.end(start, out);
  }
}
