package dev.joist.core.chunk;

import dev.joist.core.source.FileNames;
import dev.joist.core.source.Source;
import dev.joist.core.source.Syntax;

/**
 * Where a reader stands in what surrounds the records of a file. A chunk starts with the framing at
 * which the one before it ended.
 */
public final class Framing {
  enum Layout {
    /** The first value, which decides, is still to come. */
    UNKNOWN,
    /** JSON Lines, where reading resumes after a broken line. */
    LINES,
    OTHER
  }

  /** What came last in the innermost open list or wrapper. */
  enum After {
    OPENING,
    VALUE,
    COMMA
  }

  Layout layout;
  After after = After.OPENING;
  boolean inTopLevelList;

  /** How many objects are open on the way to the records' path. */
  int wrappers;

  /** Whether the list, or the object, that holds the records is open. */
  boolean inRecordList;

  boolean foundRecordList;

  /** How many blanks precede this place on its line, or -1 if anything else does. */
  int indent;

  private Framing(Layout layout) {
    this.layout = layout;
  }

  static Framing ofLines() {
    return new Framing(Layout.LINES);
  }

  static Framing atStartOf(Source source, Syntax syntax) {
    if (source.isKnownToBeLines() || FileNames.isJsonLines(source.name())) {
      return ofLines();
    }
    // A wrapper is never parsed whole, so it cannot be seen to fill just one line.
    return new Framing(syntax.isWrapped() ? Layout.OTHER : Layout.UNKNOWN);
  }

  boolean isTopLevel() {
    return !inTopLevelList && wrappers == 0 && !inRecordList;
  }

  boolean isInWrapper() {
    return wrappers > 0 && !inRecordList;
  }

  Framing atStartOfLine() {
    Framing copy = copy();
    copy.indent = 0;
    return copy;
  }

  Framing copy() {
    Framing copy = new Framing(layout);
    copy.after = after;
    copy.inTopLevelList = inTopLevelList;
    copy.wrappers = wrappers;
    copy.inRecordList = inRecordList;
    copy.foundRecordList = foundRecordList;
    copy.indent = indent;
    return copy;
  }
}
