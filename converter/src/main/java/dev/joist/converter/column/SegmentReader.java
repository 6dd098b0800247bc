package dev.joist.converter.column;

import dev.joist.core.tape.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Deserializes segments, and adds their rows to a batch. A segment is one batch of rows as {@link
 * Segments} serializes it. Values are copied 8 bytes at a time, so the byte array must have padding
 * after the last segment.
 */
public final class SegmentReader {
  private static final int DROPPED = -1;

  private final Node[] byId;
  private final byte[] bytes;
  private final Batch batch;

  /**
   * Maps each value of the field being read to its index in the batch, or to {@link #DROPPED} if
   * its row is filtered out. There is one list for each depth of nesting, because a parent's list
   * is still needed while its children are read.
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
        // Fast path: the field has no nulls and no row is filtered out, so copy all values at once.
        // This case is common, because rows are filtered out only to deduplicate a primary key.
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
