package dev.joist.iceberg.internal.ledger;

import dev.joist.iceberg.internal.catalog.CatalogConnection;
import dev.joist.iceberg.internal.ledger.index.LedgerQuery;
import dev.joist.iceberg.internal.ledger.index.LedgerRows;
import dev.joist.iceberg.internal.ledger.index.LedgerTable;
import java.io.IOException;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Set;
import java.util.UUID;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * The rows that one attempt to commit adds to a {@link Ledger}, and the table property that makes
 * them count.
 */
public final class LedgerAddition {
  private final @Nullable LedgerSource source;
  private final CommitNumbers inEffect;
  private final CommitState earlier;
  private final LedgerUpdate update;
  private final String load;
  private final long snapshot;
  private final long sequence;
  private final String attempt =
      HexFormat.of().toHexDigits(UUID.randomUUID().getLeastSignificantBits());

  /** The table before and after the commit. {@code before} is null if the commit creates it. */
  public record Versions(@Nullable TableMetadata before, TableMetadata after) {}

  LedgerAddition(
      @Nullable LedgerSource source,
      CommitNumbers inEffect,
      CommitState earlier,
      LedgerUpdate update,
      String load,
      long snapshot,
      long sequence) {
    this.source = source;
    this.inEffect = inEffect;
    this.earlier = earlier;
    this.update = update;
    this.load = load;
    this.snapshot = snapshot;
    this.sequence = sequence;
  }

  /**
   * Passes on the rows to add to a version of the table's own ledger table, and returns the commit
   * that they make up. If the earlier rows are still elsewhere, they come too.
   */
  public LedgerCommit writeRows(
      TableMetadata ledger, CatalogConnection connection, Versions table, LedgerRows.Taker rows)
      throws IOException {
    LedgerCommit latest = source == null ? null : source.chain().latest();
    if (source != null
        && !isReadFrom(source, ledger)
        && !has(ledger, connection, source.chain().latest())) {
      copyMissing(source, new LedgerTable(ledger, connection), rows);
    }
    // An earlier table of this name may have left rows. Starting above their numbers keeps the two
    // apart.
    long number =
        latest != null
            ? latest.number() + 1
            : new LedgerTable(ledger, connection).highestCommit() + 1;
    LedgerCommit commit =
        new LedgerCommit(
            number,
            attempt,
            latest != null ? latest.attempt() : "",
            latest != null ? latest.first() : number,
            load,
            snapshot,
            sequence,
            inEffect.with(number));
    LedgerEntries entries = new LedgerEntries(number, attempt, rows);
    entries.add(commit);
    update.addTo(entries);
    update.addState(earlier, table.after(), number, entries);
    if (earlier.settings().isEmpty() && table.before() != null) {
      entries.addFirstSettings(SnapshotSettings.of(table.before(), 0, ""));
    }
    return commit;
  }

  /** Returns whether a version of a ledger table has the rows of an attempt to commit. */
  public static boolean has(TableMetadata ledger, CatalogConnection connection, LedgerCommit commit)
      throws IOException {
    return new CommitChain(new LedgerTable(ledger, connection), commit).isStored();
  }

  /**
   * Returns the value of {@code joist.ledger}, once a commit's rows are in this version of a ledger
   * table.
   */
  public static String property(
      Table table, String ledgerName, TableMetadata ledger, LedgerCommit commit) {
    return LedgerSource.property(table.uuid().toString(), ledgerName, ledger, commit);
  }

  private static boolean isReadFrom(LedgerSource source, TableMetadata ledger) {
    return source
        .own()
        .filter(own -> own.metadata().metadataFileLocation().equals(ledger.metadataFileLocation()))
        .isPresent();
  }

  /**
   * Passes on the rows of the table's commits that a ledger table lacks. Copying all rows would
   * multiply those of two tables that swap names again and again.
   */
  private static void copyMissing(LedgerSource source, LedgerTable target, LedgerRows.Taker rows)
      throws IOException {
    Set<String> missing = new HashSet<>();
    source.chain().all().forEach(commit -> missing.add(commit.attempt()));
    target.find(LedgerQuery.startingWith(Lookups.COMMIT), row -> missing.remove(row.attempt()));
    source
        .rows()
        .find(
            LedgerQuery.startingWith(""),
            row -> {
              if (missing.contains(row.attempt())) {
                rows.take(row);
              }
            });
  }
}
