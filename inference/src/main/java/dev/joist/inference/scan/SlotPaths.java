package dev.joist.inference.scan;

import dev.joist.core.tape.Slot;
import dev.joist.inference.FieldPath;

/** Names the paths of a tape. */
final class SlotPaths {
  private SlotPaths() {}

  static FieldPath of(Slot slot) {
    if (slot.isRecord()) {
      return FieldPath.ROOT;
    }
    return slot.isMember() ? of(slot.parent()).key(slot.name()) : of(slot.parent()).element();
  }
}
