package dev.joist.converter.column;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** Reads a leaf column of a {@link Batch} row by row. The column must lie in no list or map. */
public final class RowCursor {
  private final FieldCursor[] path;
  private int row;

  public RowCursor(Batch batch, Node leaf) {
    path = new FieldCursor[leaf.path().size()];
    Node node = batch.schema();
    for (int depth = 0; depth < path.length; depth++) {
      node = requireNonNull(node.child(leaf.path().get(depth).name()));
      path[depth] = FieldCursor.of(batch, node);
    }
  }

  /** Returns the value of the next row, which is valid until this method is called again. */
  public @Nullable LeafValue next() {
    int place = row++;
    for (int depth = 0; depth < path.length && place >= 0; depth++) {
      place = path[depth].visit(place);
    }
    return place < 0 ? null : path[path.length - 1].value();
  }
}
