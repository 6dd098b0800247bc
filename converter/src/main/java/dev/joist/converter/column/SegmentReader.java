package dev.joist.converter.column;

import dev.joist.core.tape.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Reads rows that {@link Segments} serialized, and adds them to a batch. A segment is one
 * serialized batch. The byte array that holds the segments must have spare bytes at its end,
 * because values are copied 8 bytes at a time.
 */
public final class SegmentReader {
  private static final int DROPPED = -1;

  private final Node[] byId;
  private final byte[] bytes;
  private final Batch batch;

  /**
   * Where the values being read go, with one list for each depth of nesting. For each value of the
   * current field at that depth, the list has the value's index in the batch, or {@link #DROPPED}
   * if its row is not kept.
   */
  private final List<Ints> targets = new ArrayList<>();

  private int at;

  SegmentReader(Node[] byId, byte[] bytes, Batch batch) {
    this.byId = byId;
    this.bytes = bytes;
    this.batch = batch;
  }

  /**
   * Adds the rows that {@code keepsRow} accepts from the segment at {@code offset}. Returns the
   * offset just after the segment.
   */
  public int read(int offset, IntPredicate keepsRow) {
    at = offset;
    int rows = next();
    int[] target = targets(0, rows);
    for (int row = 0; row < rows; row++) {
      target[row] = keepsRow.test(row) ? batch.root().count++ : DROPPED;
    }
    readBelow(batch.root(), target, 1);
    return at;
  }

  private void readBelow(FieldBuffer parent, int[] places, int depth) {
    for (int id = next(); id != Segments.END; id = next()) {
      FieldBuffer field = parent.growingChild(byId[id]);
      int signed = next();
      int count = Math.abs(signed);
      int before = field.count;
      if (signed > 0
          && field.form.isLeaf()
          && places[0] == before
          && places[count - 1] == before + count - 1) {
        // Fast path: this field is never null and no row is dropped, so all values are copied at
        // once. That is usual without a primary key, since only a primary key drops rows.
        field.count += count;
        readValues(field, places, count, /* all= */ true);
        continue;
      }
      int[] target = targets(depth, count);
      for (int i = 0; i < count; i++) {
        int place = places[signed < 0 ? next() : i];
        target[i] = place == DROPPED ? DROPPED : field.count;
        if (place != DROPPED) {
          field.fill(place);
        }
      }
      if (field.form.isLeaf()) {
        readValues(field, target, count, field.count - before == count);
      } else if (field.form == Form.STRUCT) {
        readBelow(field, target, depth + 1);
      } else {
        readEntries(field, target, count, depth + 1);
      }
    }
  }

  private void readValues(FieldBuffer field, int[] target, int count, boolean all) {
    int size = next();
    if (all) {
      field.values.writePadded(bytes, at, size);
      at += size;
      return;
    }
    int width = field.node.physical().width();
    for (int i = 0; i < count; i++) {
      int length = width > 0 ? width : Integer.BYTES + Bytes.int32(bytes, at);
      if (target[i] != DROPPED) {
        field.values.writePadded(bytes, at, length);
      }
      at += length;
    }
  }

  private void readEntries(FieldBuffer lists, int[] target, int count, int depth) {
    FieldBuffer entries = lists.entries();
    int[] places = targets(depth, Bytes.int32(bytes, at + count * Integer.BYTES));
    for (int list = 0, entry = next(); list < count; list++) {
      boolean kept = target[list] != DROPPED;
      if (kept) {
        lists.starts.add(entries.count);
      }
      for (int end = next(); entry < end; entry++) {
        places[entry] = kept ? entries.count++ : DROPPED;
      }
    }
    readBelow(entries, places, depth + 1);
  }

  private int[] targets(int depth, int count) {
    if (depth == targets.size()) {
      targets.add(new Ints());
    }
    return targets.get(depth).resize(count);
  }

  private int next() {
    at += Integer.BYTES;
    return Bytes.int32(bytes, at - Integer.BYTES);
  }
}
