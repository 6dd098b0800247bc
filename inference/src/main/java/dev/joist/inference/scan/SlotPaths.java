package dev.joist.inference.scan;

import dev.joist.core.tape.Slot;
import dev.joist.inference.FieldPath;

/** Converts a {@link Slot}, the parser's node for a path, to a {@link FieldPath}. */
final class SlotPaths {
  private SlotPaths() {}

  static FieldPath of(Slot slot) {
    if (slot.isRecord()) {
      return FieldPath.ROOT;
    }
    return slot.isMember() ? of(slot.parent()).key(slot.name()) : of(slot.parent()).element();
  }
}
