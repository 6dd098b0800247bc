package dev.joist.iceberg.internal.ledger;

import static java.util.Objects.requireNonNull;

import dev.joist.iceberg.internal.catalog.CatalogConnection;
import dev.joist.iceberg.internal.ledger.index.DamagedLedger;
import dev.joist.iceberg.internal.ledger.index.LedgerRows;
import dev.joist.iceberg.internal.ledger.index.LedgerTable;
import dev.joist.iceberg.internal.schema.JoistProperties;
import java.io.IOException;
import java.util.Optional;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;

/**
 * Where the {@link Ledger} of one version of a table is stored, as its property {@code
 * joist.ledger} says.
 *
 * @param own the ledger table that is named after the table, if that is where the rows are.
 *     Otherwise the table's next commit copies them there.
 */
record LedgerSource(LedgerRows rows, CommitChain chain, Optional<LedgerTable> own) {
  private static final int VERSION = 2;

  /**
   * Opens a table's ledger. Returns empty if it has none. A table that was created from another
   * table's definition inherits the property, but not the rows. So a property that was written for
   * another table counts only if this table has a snapshot from a load.
   */
  static Optional<LedgerSource> open(TableMetadata table, CatalogConnection connection)
      throws IOException {
    LedgerLine property = propertyOf(table).orElse(null);
    if (property == null) {
      return Optional.empty();
    }
    String text = requireNonNull(table.properties().get(JoistProperties.LEDGER));
    long version = property.number("version");
    if (version != 1 && version != VERSION) {
      throw new DamagedLedger(
          "it has version " + version + ", and this release of Joist knows only 1 and " + VERSION);
    }
    boolean isItsOwn =
        property.has("table")
            ? property.text("table").equals(table.uuid())
            : VersionOneLedger.liesIn(table, text);
    if (!isItsOwn && !Ledger.hasSnapshotOfLoads(table)) {
      return Optional.empty();
    }
    if (version == 1) {
      VersionOneLedger old = new VersionOneLedger(text, table, connection.io());
      return Optional.of(
          new LedgerSource(old, new CommitChain(old, old.latest()), Optional.empty()));
    }
    return Optional.of(find(property, connection));
  }

  static Optional<LedgerLine> propertyOf(TableMetadata table) {
    return Optional.ofNullable(table.properties().get(JoistProperties.LEDGER))
        .map(text -> LedgerLine.parse(text, "the table's property " + JoistProperties.LEDGER));
  }

  /**
   * Returns the value of the property, once a commit's rows are in this version of a ledger table.
   */
  static String property(
      String tableUuid, String ledgerName, TableMetadata ledger, LedgerCommit latest) {
    return latest.toJson(
        "version",
        VERSION,
        "table",
        tableUuid,
        "ledger",
        ledgerName,
        "metadata",
        ledger.metadataFileLocation());
  }

  /**
   * Looks for the latest commit in three places. A renamed or copied table has it only in the
   * ledger table of its former name. A table that was registered in another catalog has only that
   * ledger's files.
   */
  private static LedgerSource find(LedgerLine property, CatalogConnection connection)
      throws IOException {
    LedgerCommit latest = LedgerCommit.of(property);
    CatalogConnection own = LedgerTable.connectionOf(connection);
    String named = property.text("ledger");
    Optional<LedgerSource> found =
        in(own.find().map(TableOperations::current), latest, own, named.equals(own.name()));
    if (found.isEmpty() && !named.equals(own.name())) {
      CatalogConnection former = connection.to(named);
      found = in(former.find().map(TableOperations::current), latest, former, /* isOwn= */ false);
    }
    if (found.isEmpty()) {
      found =
          in(
              connection.io().readMetadata(property.text("metadata")),
              latest,
              connection,
              /* isOwn= */ false);
    }
    return found.orElseThrow(
        () ->
            new DamagedLedger(
                "the table "
                    + named
                    + " is missing or lacks the latest load; restore it, or register it in this catalog"));
  }

  private static Optional<LedgerSource> in(
      Optional<TableMetadata> version,
      LedgerCommit latest,
      CatalogConnection connection,
      boolean isOwn)
      throws IOException {
    if (version.isEmpty() || !version.get().properties().containsKey(JoistProperties.LEDGER_OF)) {
      return Optional.empty();
    }
    LedgerTable opened = new LedgerTable(version.get(), connection);
    LedgerRows rows = new RenewedRows(opened, connection, latest);
    CommitChain chain = new CommitChain(rows, latest);
    return chain.isStored()
        ? Optional.of(new LedgerSource(rows, chain, Optional.of(opened).filter(table -> isOwn)))
        : Optional.empty();
  }
}
