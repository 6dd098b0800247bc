package dev.joist.iceberg.internal.ledger;

import dev.joist.iceberg.internal.catalog.Locations;
import dev.joist.iceberg.internal.catalog.StorageIO;
import dev.joist.shaded.tools.jackson.core.JacksonException;
import dev.joist.shaded.tools.jackson.databind.JsonNode;
import dev.joist.shaded.tools.jackson.databind.json.JsonMapper;
import dev.joist.shaded.tools.jackson.databind.node.ArrayNode;
import dev.joist.shaded.tools.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.TableMetadata;

/**
 * The value of the table property {@code joist.ledger}, which lists the files that store the
 * table's {@link Ledger} (its record of loaded files).
 *
 * @param table the UUID of the table that the ledger belongs to; empty if Joist 0.2.0 wrote the
 *     property
 */
record LedgerIndex(String table, LedgerLog loads, LedgerLog deletions) {
  static final String PROPERTY = "joist.ledger";
  static final LedgerIndex EMPTY = new LedgerIndex("", LedgerLog.EMPTY, LedgerLog.EMPTY);

  private static final int VERSION = 1;

  /**
   * Returns the list of a table's ledger files. A table that was created from another table's
   * definition inherits the {@code joist.ledger} property, but not the rows. So the list is empty
   * if the property was written for another table, and this table has no snapshot from a Joist
   * load.
   */
  static LedgerIndex of(TableMetadata table, StorageIO io) throws IOException {
    LedgerIndex index = named(table);
    boolean hasItsSnapshots =
        table.snapshots().stream()
            .anyMatch(
                snapshot ->
                    snapshot.summary() != null && snapshot.summary().containsKey(Ledger.LOAD_ID));
    if (!hasItsSnapshots && !index.wasWrittenFor(table)) {
      return EMPTY;
    }
    return new LedgerIndex(
        index.table,
        preferringCopies(index.loads, table, io),
        preferringCopies(index.deletions, table, io));
  }

  /**
   * Parses a table's {@code joist.ledger} property, without checking that the ledger belongs to
   * that table.
   */
  static LedgerIndex named(TableMetadata table) {
    String text = table.properties().get(PROPERTY);
    if (text == null) {
      return EMPTY;
    }
    try {
      JsonNode index = JsonMapper.shared().readTree(text);
      if (index.required("version").intValue() != VERSION) {
        throw new DamagedLedger(
            "it has version "
                + index.required("version")
                + ", and this release of Joist knows only "
                + VERSION);
      }
      return new LedgerIndex(
          index.path("table").asString(""),
          log(index.required("loads")),
          log(index.required("deletions")));
    } catch (JacksonException e) {
      throw new DamagedLedger("the table's property " + PROPERTY + " is damaged");
    }
  }

  Set<String> locations() {
    return Stream.of(loads, deletions)
        .flatMap(log -> log.segments().stream())
        .map(LedgerLog.Segment::location)
        .collect(Collectors.toSet());
  }

  @Override
  public String toString() {
    ObjectNode index =
        JsonMapper.shared().createObjectNode().put("version", VERSION).put("table", table);
    write(loads, index.putArray("loads"));
    write(deletions, index.putArray("deletions"));
    return index.toString();
  }

  /**
   * Returns whether the ledger belongs to this table. Joist 0.2.0 recorded no UUID, so a ledger
   * from that version belongs to the table if its files lie in the table's current or former
   * location.
   */
  private boolean wasWrittenFor(TableMetadata metadata) {
    if (!table.isEmpty()) {
      return table.equals(metadata.uuid());
    }
    return locations().stream()
        .map(LedgerFiles::tableOf)
        .anyMatch(
            home ->
                Locations.isSame(metadata.location(), home)
                    || metadata.previousFiles().stream()
                        .anyMatch(earlier -> Locations.isIn(earlier.file(), home)));
  }

  /**
   * Makes a replicated table read its own copies of the ledger files. A replica's {@code
   * joist.ledger} property still lists the files in the original table's directory. Returns {@code
   * log} with each such file replaced by the copy in this table's directory, if that copy exists.
   */
  private static LedgerLog preferringCopies(LedgerLog log, TableMetadata table, StorageIO io)
      throws IOException {
    String directory = LedgerFiles.directory(table.location());
    List<LedgerLog.Segment> segments = new ArrayList<>();
    for (LedgerLog.Segment segment : log.segments()) {
      String copy = directory + "/" + Locations.fileName(segment.location());
      boolean hasCopy =
          !Locations.isIn(segment.location(), directory) && io.path(copy).stat().isPresent();
      segments.add(hasCopy ? new LedgerLog.Segment(copy, segment.bytes()) : segment);
    }
    return new LedgerLog(segments);
  }

  private static LedgerLog log(JsonNode list) {
    return new LedgerLog(
        list.asArray()
            .valueStream()
            .map(
                file ->
                    new LedgerLog.Segment(
                        file.required("location").stringValue(),
                        file.required("bytes").longValue()))
            .toList());
  }

  private static void write(LedgerLog log, ArrayNode list) {
    log.segments()
        .forEach(
            file -> list.addObject().put("location", file.location()).put("bytes", file.bytes()));
  }
}
