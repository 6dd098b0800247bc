package dev.joist.iceberg.internal.ledger;

import dev.joist.iceberg.internal.ledger.index.LedgerRow;
import java.time.Instant;
import java.util.HexFormat;

/**
 * The texts by which the rows of a {@link Ledger} are found. They are part of the stored format.
 * UTF-8 cannot hold every Java string, so a lookup only narrows a search, and a row's details
 * decide.
 */
final class Lookups {
  static final String COMMIT = "commit/";
  static final String FILE = "file/";
  static final String FORMER = "former/";
  static final String ARCHIVE = "archive/";
  static final String KEY = "key/";
  static final String FIRST_SETTINGS = "settings/first";

  private static final String ZEROS = "000000000000";

  private Lookups() {}

  /** The number is padded with zeros, so that commits sort in order. */
  static String commit(long number) {
    return COMMIT + padded(number);
  }

  static String settings(long commit) {
    return "settings/" + padded(commit);
  }

  static String evidence(long commit) {
    return "evidence/" + padded(commit);
  }

  static String load(String id) {
    return "load/" + id;
  }

  static String batch(String id) {
    return "batch/" + id;
  }

  static String file(Place place) {
    return FILE + place.uri();
  }

  /**
   * Finds the entries of a place that were overwritten by other contents, and what continued them.
   */
  static String former(Place place) {
    return FORMER + place.uri();
  }

  /** Returns the place of a row that {@link #file} or {@link #former} finds. */
  static Place placeOf(LedgerRow row) {
    // A question mark may stand for an unpaired surrogate, which only the details preserve.
    return row.lookup().indexOf('?') < 0
        ? new Place(row.lookup().substring(row.lookup().indexOf('/') + 1))
        : LedgerEntries.place(LedgerLine.of(row));
  }

  static String name(String name) {
    return "name/" + name;
  }

  /** Finds the numbered files of a log with this name, such as {@code app.jsonl.2.gz}. */
  static String log(String name) {
    return "log/" + name;
  }

  static String nameAndTime(String name, Instant modified) {
    return "time/" + name + "/" + modified.getEpochSecond();
  }

  static String text(Fingerprint.Part part) {
    return "text/" + part.digest() + "/" + part.size();
  }

  static String archive(String uri) {
    return ARCHIVE + uri;
  }

  static String key(byte[] key) {
    return KEY + HexFormat.of().formatHex(key);
  }

  private static String padded(long number) {
    String digits = Long.toString(number);
    return ZEROS.substring(Math.min(digits.length(), ZEROS.length())) + digits;
  }
}
