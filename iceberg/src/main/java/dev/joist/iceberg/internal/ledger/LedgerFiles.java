package dev.joist.iceberg.internal.ledger;

import dev.joist.iceberg.internal.catalog.Locations;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.util.LocationUtil;

/**
 * Names the files that store one table's {@link Ledger} (its record of loaded files), and decides
 * which of them are obsolete. A name has the form {@code UUID-SEQUENCE-RANDOM.loads.gz}, or ends in
 * {@code .deletions.gz}. UUID is the table's, since two tables can share a directory. SEQUENCE is
 * the table's sequence number when the file was written.
 */
public final class LedgerFiles {
  static final String LOADS = ".loads.gz";
  static final String DELETIONS = ".deletions.gz";

  /**
   * The ledger's directory, below the table's location. The leading underscore protects the ledger
   * from Spark's removal of orphan files, which skips such names.
   */
  private static final String DIRECTORY = "/_joist";

  private final TableMetadata table;
  private final LedgerIndex index;
  private final Pattern ownName;

  /**
   * The sequence number of each load, by snapshot id. This gives the age of ledger files written by
   * Joist 0.2.0, whose names hold a snapshot id instead of a sequence number.
   */
  private final Map<String, Long> sequenceBySnapshot = new HashMap<>();

  LedgerFiles(TableMetadata table, LedgerIndex index, Collection<CommittedLoad> loads) {
    this.table = table;
    this.index = index;
    ownName = Pattern.compile(Pattern.quote(table.uuid()) + "-(\\d{1,18})-\\p{XDigit}+");
    loads.forEach(load -> sequenceBySnapshot.put(Long.toString(load.snapshot()), load.sequence()));
  }

  /** Returns the directory of a ledger, from the location of its table. */
  public static String directory(String table) {
    return LocationUtil.stripTrailingSlash(table) + DIRECTORY;
  }

  /** Returns the names of the ledger files that a table's {@code joist.ledger} property lists. */
  public static Set<String> namedBy(TableMetadata table) {
    return LedgerIndex.named(table).locations().stream()
        .map(Locations::fileName)
        .collect(Collectors.toSet());
  }

  static String tableOf(String file) {
    return file.substring(0, Math.max(0, file.lastIndexOf(DIRECTORY + "/")));
  }

  /**
   * Returns whether any ledger file lies in another table's directory, as happens when this table
   * is a replica.
   */
  public boolean areBorrowed() {
    return !index.locations().stream().allMatch(this::isInOwnDirectory);
  }

  /**
   * Returns whether a file in the ledger's directory belongs to this table and can be deleted. A
   * ledger file falls out of use when it is merged into a newer file. It is not deleted at once,
   * because a catalog that is restored from a backup may need it again. It is kept until the table
   * has no snapshot left from the period when the file was in use.
   */
  public boolean isObsolete(String name) {
    long written = sequenceOf(name).orElse(-1L);
    LedgerLog log = name.endsWith(LOADS) ? index.loads() : index.deletions();
    List<String> current =
        log.segments().stream().map(file -> Locations.fileName(file.location())).toList();
    // Find the latest sequence number at which this file can have fallen out of use. That is the
    // sequence number of the first current ledger file that was written after it.
    OptionalLong replaced =
        current.stream()
            .flatMap(file -> sequenceOf(file).stream())
            .mapToLong(Long::longValue)
            .filter(sequence -> sequence > written)
            .min();
    return written >= 0
        && !current.contains(name)
        && replaced.isPresent()
        && table.snapshots().stream()
            .map(Snapshot::sequenceNumber)
            .noneMatch(sequence -> sequence >= written && sequence <= replaced.getAsLong());
  }

  boolean isInOwnDirectory(String location) {
    return Locations.isIn(location, directory(table.location()));
  }

  /**
   * Returns a unique location for a new ledger file. {@code log} is the suffix: {@link #LOADS} or
   * {@link #DELETIONS}.
   */
  String newLocation(String log) {
    return directory(table.location())
        + "/"
        + table.uuid()
        + "-"
        + table.lastSequenceNumber()
        + "-"
        + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong())
        + log;
  }

  private Optional<Long> sequenceOf(String name) {
    if (!name.endsWith(LOADS) && !name.endsWith(DELETIONS)) {
      return Optional.empty();
    }
    String stem = name.substring(0, name.indexOf('.'));
    Matcher own = ownName.matcher(stem);
    return own.matches()
        ? Optional.of(Long.valueOf(own.group(1)))
        : Optional.ofNullable(sequenceBySnapshot.get(stem));
  }
}
