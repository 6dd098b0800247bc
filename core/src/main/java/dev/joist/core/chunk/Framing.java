package dev.joist.core.chunk;

import dev.joist.core.source.FileNames;
import dev.joist.core.source.Source;
import dev.joist.core.source.Syntax;

/**
 * A reader's state in the JSON around the records of a file: which lists and wrappers are open, and
 * what came last. A wrapper is an object on the path to the records, such as the outer object of
 * <code>{"data": [...]}</code>. A file is parsed in separate {@link Chunk}s, and this state carries
 * over from the end of one chunk to the start of the next.
 */
public final class Framing {
  enum Layout {
    /** Not known yet. The file's first value decides the layout, and has not been read. */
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

  /** How many wrapper objects are open. */
  int wrappers;

  /** Whether the list, or the object, that holds the records is open. */
  boolean inRecordList;

  boolean foundRecordList;

  /** How many blanks precede the reader's position on its line, or -1 if other text precedes it. */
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
    // JSON Lines is normally detected by parsing the first value and checking that it fills exactly
    // one line. A wrapper is read key by key and never parsed whole, so that check is not possible.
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
