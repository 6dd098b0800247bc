package dev.joist.iceberg.internal.retype;

import dev.joist.core.text.Option;
import dev.joist.iceberg.ColumnChange;
import dev.joist.iceberg.internal.schema.ColumnDiff;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;

/** Thrown if a stored value does not convert exactly to the new type of its column. */
public final class Misfit extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient ColumnDiff diff;
  private final transient FieldPath path;

  Misfit(ColumnDiff diff, FieldPath path) {
    this.diff = diff;
    this.path = path;
  }

  public ColumnDiff diff() {
    return diff;
  }

  /** Returns the error for the user. */
  public JoistException worded() {
    ColumnChange change =
        diff.changed().stream()
            .filter(each -> path.startsWith(each.path()))
            .findFirst()
            .orElse(diff.changed().get(0));
    return new JoistException(
        change.path()
            + " has stored values that do not convert exactly from "
            + change.from()
            + " to "
            + change.to()
            + "; "
            + Option.REBUILD
            + " can convert them with a recipe",
        this);
  }
}
