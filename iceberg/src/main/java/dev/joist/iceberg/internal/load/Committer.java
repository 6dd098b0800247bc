package dev.joist.iceberg.internal.load;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.column.Node;
import dev.joist.iceberg.internal.files.NewFiles;
import dev.joist.iceberg.internal.ledger.Backlog;
import dev.joist.iceberg.internal.ledger.CommittedLoad;
import dev.joist.iceberg.internal.ledger.Ledger;
import dev.joist.iceberg.internal.ledger.LedgerUpdate;
import dev.joist.iceberg.internal.schema.Columns;
import dev.joist.iceberg.internal.schema.JoistProperties;
import dev.joist.iceberg.internal.schema.SchemaEvolution;
import dev.joist.iceberg.internal.upsert.StoredRows;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.BaseTransaction;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.Transactions;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.CleanableFailure;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.exceptions.NotFoundException;
import org.jspecify.annotations.Nullable;

/** Commits the files of one load exactly once, whoever else writes and whichever reply is lost. */
final class Committer {
  private static final int MOST_ATTEMPTS = 200;
  private static final int MOST_UNANSWERED = 4;

  private final LedgerUpdate ledgerUpdate;
  private final NewFiles files;
  private final SchemaEvolution evolution;
  private final @Nullable String newLocation;
  private final Backlog backlog;
  private final TableState planned;
  private final boolean dryRun;

  // The attempt at hand.
  private TableState base;
  private Transaction transaction;
  private Columns columns;

  /** The table as it was seen after the attempt failed. */
  private @Nullable TableState after;

  private int unanswered;

  /**
   * The creation of a new table. It is staged once, since a catalog may give each staging a new
   * location.
   */
  private @Nullable BaseTransaction staged;

  Committer(
      TableState planned,
      SchemaEvolution evolution,
      @Nullable String newLocation,
      Backlog backlog,
      LedgerUpdate ledgerUpdate,
      NewFiles files,
      boolean dryRun) {
    this.planned = planned;
    this.evolution = evolution;
    this.newLocation = newLocation;
    this.backlog = backlog;
    this.ledgerUpdate = ledgerUpdate;
    this.files = files;
    this.dryRun = dryRun;
    base = planned;
    transaction = begin();
    columns = evolution.applyTo(transaction);
  }

  /** Returns the table with the batch's columns added, and nothing else yet. */
  Table table() {
    return transaction.table();
  }

  /** Returns that table for reading, which a transaction's own does not offer. */
  Table snapshotOfTable() {
    return new BaseTable(
        new StaticTableOperations(
            ((BaseTransaction) transaction).currentMetadata(),
            base.connection().io(),
            table().locationProvider()),
        base.connection().name());
  }

  Columns columns() {
    return columns;
  }

  /**
   * Returns the id of the load's snapshot.
   *
   * @param deletes null for a load without a key, which does not depend on the stored rows
   * @throws CommitConflict if the load must start again
   */
  long commit(List<DataFile> data, StoredRows.@Nullable Changes deletes) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        return attempt(data, deletes);
      } catch (CommitConflict | CommitStateUnknownException | NotFoundException failure) {
        CommitConflict.pause(attempt + 2 * unanswered);
        TableState latest = lookAgain(failure);
        Optional<CommittedLoad> landed = latest.ledger().commit(ledgerUpdate.id());
        if (landed.isPresent()) {
          return landed.get().snapshot();
        }
        if (unanswered == MOST_UNANSWERED
            || attempt == MOST_ATTEMPTS
            || (failure instanceof NotFoundException && latest.isSameVersion(base))) {
          throw given(failure);
        }
        if (!stillSuits(latest, deletes != null)) {
          throw new CommitConflict();
        }
        base = latest;
        Node.Fields written = columns.fields();
        transaction = begin();
        columns = evolution.applyTo(transaction);
        if (!columns.fields().equals(written)) {
          throw new CommitConflict();
        }
      }
    }
  }

  private Transaction begin() {
    String name = base.connection().name();
    if (base.operations() != null) {
      return Transactions.newTransaction(name, pinned(base.operations()));
    }
    if (dryRun) {
      TableMetadata imagined =
          TableMetadata.newTableMetadata(
              evolution.newSchema(), evolution.newSpec(), "nowhere", Map.of());
      return Transactions.newTransaction(
          name,
          new StaticTableOperations(
              imagined,
              base.connection().io(),
              LocationProviders.locationsFor(imagined.location(), Map.of())));
    }
    try {
      if (staged == null) {
        staged =
            base.connection()
                .stage(
                    evolution.newSchema(),
                    evolution.newSpec(),
                    evolution.newProperties(),
                    newLocation);
      }
      return Transactions.createTableTransaction(
          name, pinned(staged.underlyingOps()), staged.currentMetadata());
    } catch (AlreadyExistsException e) {
      throw new CommitConflict();
    }
  }

  private long attempt(List<DataFile> data, StoredRows.@Nullable Changes deletes)
      throws IOException {
    if (deletes == null || deletes.added().isEmpty()) {
      AppendFiles append = transaction.newAppend().set(Ledger.LOAD_ID, ledgerUpdate.id());
      data.forEach(append::appendFile);
      append.commit();
    } else {
      RowDelta delta =
          transaction
              .newRowDelta()
              .validateFromSnapshot(requireNonNull(base.snapshot()))
              .set(Ledger.LOAD_ID, ledgerUpdate.id());
      data.forEach(delta::addRows);
      deletes.added().forEach(delta::addDeletes);
      deletes.removed().forEach(delta::removeDeletes);
      delta.commit();
    }
    long snapshot = transaction.table().currentSnapshot().snapshotId();
    Set<String> ledgerFiles = extendLedger();
    files.keep(true);
    try {
      transaction.commitTransaction();
    } catch (RuntimeException e) {
      if (e instanceof CleanableFailure) {
        ledgerFiles.forEach(files.io()::deleteFile);
        files.keep(unanswered > 0);
      }
      throw e;
    }
    return after == null
        ? snapshot
        : after.ledger().commit(ledgerUpdate.id()).map(CommittedLoad::snapshot).orElse(snapshot);
  }

  /** Iceberg removes the manifests of a transaction only if it is the commit that fails. */
  private Set<String> extendLedger() throws IOException {
    try {
      return base.ledger().addLoad(ledgerUpdate, transaction);
    } catch (IOException | RuntimeException e) {
      Snapshot snapshot = transaction.table().currentSnapshot();
      files.adopt(snapshot.manifestListLocation());
      for (ManifestFile manifest : snapshot.allManifests(files.io())) {
        if (manifest.snapshotId() == snapshot.snapshotId()) {
          files.adopt(manifest.path());
        }
      }
      throw e;
    }
  }

  private TableOperations pinned(TableOperations real) {
    return new PinnedTableOperations(
        real,
        base.metadata(),
        next -> {
          try {
            real.commit(base.metadata(), next);
          } catch (RuntimeException failure) {
            explain(failure);
          }
        });
  }

  /**
   * Returns if the commit has happened all the same. Even a refusal can be that of a repeated
   * request, so only the ledger can tell.
   */
  private void explain(RuntimeException failure) {
    try {
      after = base.again();
    } catch (IOException | RuntimeException stillAway) {
      unanswered++;
      throw new CommitStateUnknownException(failure);
    }
    if (after.ledger().commit(ledgerUpdate.id()).isPresent()) {
      return;
    }
    if (failure instanceof CommitFailedException || !after.hasSameRows(base)) {
      throw new CommitConflict();
    }
    if (failure instanceof CleanableFailure) {
      throw failure;
    }
    // The request may still be on its way. If it arrives, the next attempt is refused.
    unanswered++;
    throw new CommitStateUnknownException(failure);
  }

  private TableState lookAgain(RuntimeException failure) throws IOException {
    while (true) {
      try {
        return base.again();
      } catch (IOException | RuntimeException stillAway) {
        if (unanswered == 0) {
          throw stillAway;
        }
        if (unanswered == MOST_UNANSWERED) {
          throw given(failure);
        }
        CommitConflict.pause(2 * ++unanswered);
      }
    }
  }

  private RuntimeException given(RuntimeException failure) {
    return unanswered == 0 ? failure : new OutcomeUnknown(failure);
  }

  private boolean stillSuits(TableState latest, boolean keyed) throws IOException {
    boolean sameShape =
        planned.metadata() == null
            ? latest.metadata() == null
            : (latest.metadata() != null
                && JoistProperties.isSameShape(planned.metadata(), latest.metadata()));
    return sameShape
        && backlog.holdsUnder(latest.ledger())
        && (!keyed || planned.hasSameRows(latest));
  }

  /** The catalog never answered, so the commit may have happened. */
  static final class OutcomeUnknown extends RuntimeException {
    private static final long serialVersionUID = 1L;

    OutcomeUnknown(RuntimeException cause) {
      super(cause);
    }
  }
}
