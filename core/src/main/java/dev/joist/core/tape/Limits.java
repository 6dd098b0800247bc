package dev.joist.core.tape;

/** The most that a record, and a whole input, may hold. */
public final class Limits {
  /** Objects and lists inside one another, the record included. */
  public static final int DEPTH = 64;

  public static final int LIST_DEPTH = 16;
  public static final int RECORD_BYTES = 256 << 20;
  public static final int KEY_BYTES = 10_000;
  public static final int NUMBER_LENGTH = 1_000;
  public static final int COLUMNS = 10_000;

  private Limits() {}
}
