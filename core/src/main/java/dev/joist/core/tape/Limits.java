package dev.joist.core.tape;

/** Limits on the size of one record, and on the number of columns of a whole input. */
public final class Limits {
  /** The deepest nesting of objects and lists. The record itself counts as one level. */
  public static final int DEPTH = 64;

  public static final int LIST_DEPTH = 16;
  public static final int RECORD_BYTES = 256 << 20;

  /**
   * The size from which a record counts as long. Each stage holds copies of a record, so each takes
   * long records one at a time, and keeps no buffer that grew for one.
   */
  public static final int LONG_RECORD_BYTES = 16 << 20;

  public static final int KEY_BYTES = 10_000;
  public static final int NUMBER_LENGTH = 1_000;
  public static final int COLUMNS = 10_000;

  private Limits() {}
}
