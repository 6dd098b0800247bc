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
 * The files of one table's ledger. Two tables can have one directory, so each file's name starts
 * with the UUID of its table. Next comes the table's sequence number when the file was written.
 */
public final class LedgerFiles {
  static final String LOADS = ".loads.gz";
  static final String DELETIONS = ".deletions.gz";

  /** Spark passes over such a name when it removes orphan files. */
  private static final String DIRECTORY = "/_joist";

  private final TableMetadata table;
  private final LedgerIndex index;
  private final Pattern ownName;

  /** 0.2.0 named a file after the snapshot of its load. */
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

  /** Returns the names of the files that a table's property lists. */
  public static Set<String> namedBy(TableMetadata table) {
    return LedgerIndex.named(table).locations().stream()
        .map(Locations::fileName)
        .collect(Collectors.toSet());
  }

  static String tableOf(String file) {
    return file.substring(0, Math.max(0, file.lastIndexOf(DIRECTORY + "/")));
  }

  /**
   * Returns whether some of the files lie in another table's directory, as those of a replica do.
   */
  public boolean areBorrowed() {
    return !index.locations().stream().allMatch(this::isInOwnDirectory);
  }

  /**
   * Returns whether a file of the directory is this table's, and no version of the table can need
   * it. A catalog that is restored from a backup names the files of its time. So a file that was
   * replaced stays for as long as a snapshot from before its replacement does.
   */
  public boolean isObsolete(String name) {
    long written = sequenceOf(name).orElse(-1L);
    LedgerLog log = name.endsWith(LOADS) ? index.loads() : index.deletions();
    List<String> current =
        log.segments().stream().map(file -> Locations.fileName(file.location())).toList();
    // It was replaced no later than the next current file was written.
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

  /** Returns the location for one more file of a log. */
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
