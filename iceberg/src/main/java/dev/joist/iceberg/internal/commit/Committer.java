package dev.joist.iceberg.internal.commit;

import static java.util.Objects.requireNonNullElse;

import dev.joist.core.work.Interrupts;
import dev.joist.iceberg.internal.ledger.index.DamagedLedger;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import dev.joist.shaded.org.apache.commons.io.function.IOSupplier;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.CleanableFailure;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.NotFoundException;
import org.jspecify.annotations.Nullable;

/**
 * Commits a {@link TableChange} exactly once. Every change to a table goes through this retry loop.
 * Each attempt reads the table, plans the change unless the last plan is still valid, and asks the
 * catalog to commit.
 *
 * <p>A failed commit request does not prove that nothing was committed. The catalog's reply may
 * have been lost. Or the request may have succeeded and then been resent, so that the error is only
 * about the duplicate. So before retrying, the next attempt checks whether the table already
 * contains the change.
 *
 * @param <R> the receipt, which is the value that a successful commit returns
 */
public final class Committer<R> {
  /**
   * The most attempts that one commit makes. The limit is high because conflicts are normal on a
   * busy table: each one only means that another writer committed first.
   */
  private static final int MAX_ATTEMPTS = 200;

  /** A commit gives up once this many of its attempts have ended with an unknown outcome. */
  private static final int MAX_UNKNOWN_OUTCOMES = 5;

  /** Plans a change for one version of a table. Planning includes writing the data files. */
  public interface Planner<R> {
    TableChange<R> plan(TableState table) throws IOException;
  }

  private sealed interface Outcome<R> {}

  private record Committed<R>(R receipt) implements Outcome<R> {}

  /** The attempt failed, normally because another writer changed the table first. */
  private record Conflict<R>() implements Outcome<R> {}

  /**
   * The attempt ended without showing whether a commit request has taken effect, for example
   * because the catalog did not reply.
   */
  private record Unknown<R>(Exception cause) implements Outcome<R> {}

  private record FailedRequest<R>(
      TableChange<R> change, PinnedTransaction transaction, RuntimeException failure) {}

  /**
   * A version of the table in which a file was missing or unreadable. Another writer may just have
   * committed a newer version and deleted that file. So the table counts as damaged only if this
   * version is still current at the next attempt.
   */
  private record Unreadable(TableState version, RuntimeException failure) {}

  private final IOSupplier<TableState> reader;
  private final Planner<R> planner;

  /** The failed commit requests that may have taken effect, or may still do so. */
  private final List<FailedRequest<R>> inDoubt = new ArrayList<>();

  private @Nullable TableChange<R> change;
  private @Nullable TableState plannedOn;
  private @Nullable Unreadable unreadable;

  private Committer(IOSupplier<TableState> reader, Planner<R> planner) {
    this.reader = reader;
    this.planner = planner;
  }

  /**
   * Plans a change and commits it exactly once.
   *
   * @param reader gives the table's current version
   * @throws CommitOutcomeUnknown if the change may have been committed. Any other exception means
   *     that the change was not committed.
   */
  public static <R> R commit(IOSupplier<TableState> reader, Planner<R> planner) throws IOException {
    Committer<R> committer = new Committer<>(reader, planner);
    try {
      return committer.run();
    } catch (IOException | RuntimeException e) {
      if (!committer.inDoubt.isEmpty()) {
        throw new CommitOutcomeUnknown(e);
      }
      throw e;
    } finally {
      committer.dropChange();
    }
  }

  /**
   * Returns the table's current version with its ledger (the record of loaded files) already read.
   * Another loader may expire old files of the ledger during the read, in which case the read is
   * retried.
   */
  public static TableState readWithLedger(IOSupplier<TableState> reader) throws IOException {
    return commit(
        reader,
        table -> {
          table.ledger();
          return TableChange.none(table);
        });
  }

  private R run() throws IOException {
    int unknown = 0;
    for (int attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
      Outcome<R> outcome = attempt();
      if (outcome instanceof Committed<R> committed) {
        return committed.receipt();
      }
      if (outcome instanceof Unknown<R> lost && ++unknown == MAX_UNKNOWN_OUTCOMES) {
        throw new IOException(lost.cause());
      }
      pause(attempt + 2 * unknown);
    }
    throw new CommitConflict();
  }

  private Outcome<R> attempt() throws IOException {
    TableState table = null;
    try {
      table = reader.get();
      for (FailedRequest<R> request : inDoubt) {
        Optional<R> receipt = request.change().findIn(table);
        if (receipt.isPresent()) {
          return new Committed<>(receipt.get());
        }
      }
    } catch (IOException | RuntimeException e) {
      if (inDoubt.isEmpty()) {
        throw e;
      }
      return e instanceof DamagedLedger damage && table != null
          ? conflictOrDamage(table, damage)
          : new Unknown<>(e);
    }
    for (FailedRequest<R> request : inDoubt) {
      if (!canSettle(request, table)) {
        return new Unknown<>(
            new IOException("the catalog no longer shows the table's latest version"));
      }
    }
    settleRequests(table);
    if (unreadable != null && unreadable.version().isSameVersion(table)) {
      throw unreadable.failure();
    }
    try {
      return send(changeFor(table), table);
    } catch (DamagedLedger | NotFoundException | AlreadyExistsException e) {
      TableState version = requireNonNullElse(plannedOn, table);
      dropChange();
      return conflictOrDamage(version, e);
    }
  }

  /**
   * Treats an unreadable file as a commit conflict, since another writer's clean-up may have
   * deleted it. If the same version of the table was unreadable at an earlier attempt too, the
   * table really is damaged, and this throws {@code failure}.
   */
  private Outcome<R> conflictOrDamage(TableState version, RuntimeException failure) {
    if (unreadable != null && unreadable.version().isSameVersion(version)) {
      throw failure;
    }
    unreadable = new Unreadable(version, failure);
    return new Conflict<>();
  }

  /**
   * Returns whether {@code table} is recent enough to show the outcome of a failed commit request.
   * The caller has not found the request's change in {@code table}. That absence proves nothing if
   * the table was renamed, or if the catalog returned a stale version or wrongly answered "not
   * found".
   */
  private static boolean canSettle(FailedRequest<?> request, TableState table) {
    boolean contradictsRefusal =
        request.failure() instanceof AlreadyExistsException && table.metadata() == null;
    return table.isAtOrAfter(request.transaction().base()) && !contradictsRefusal;
  }

  /**
   * Discards the failed commit requests that can no longer take effect. A request cannot take
   * effect if the catalog refused it, or if the table's current snapshot has changed since the
   * request was made. The caller must have checked that none of the requests was committed. If the
   * catalog refused a request for a reason other than a commit conflict, this method throws the
   * catalog's exception.
   */
  private void settleRequests(TableState table) throws IOException {
    RuntimeException refusal = null;
    for (FailedRequest<R> request : List.copyOf(inDoubt)) {
      boolean isOutdated = !table.hasSameRows(request.transaction().base());
      boolean wasRefused = request.failure() instanceof CleanableFailure;
      // Any other request may still be in flight, so it stays in inDoubt. Retrying is safe even
      // then: the old and the new request conflict with each other, so the catalog accepts at most
      // one.
      if (isOutdated || wasRefused) {
        inDoubt.remove(request);
        request.transaction().discard();
        if (!isOutdated && !(request.failure() instanceof CommitFailedException)) {
          refusal = request.failure();
        }
      }
    }
    if (change != null) {
      change.keepFiles(inDoubt.stream().anyMatch(request -> request.change() == change));
    }
    if (refusal != null) {
      throw refusal;
    }
  }

  private TableChange<R> changeFor(TableState table) throws IOException {
    if (change == null || !change.holdsOn(table)) {
      dropChange();
      change = planner.plan(table);
      plannedOn = table;
    }
    return change;
  }

  private Outcome<R> send(TableChange<R> planned, TableState table) throws IOException {
    if (planned.isEmpty()) {
      // This attempt has nothing to commit. But an earlier request may still be in flight, and may
      // yet add a snapshot. In that case report an unknown outcome, since "nothing was added" could
      // turn out to be false.
      return inDoubt.stream()
          .filter(request -> request.transaction().addsSnapshot())
          .findFirst()
          .<Outcome<R>>map(request -> new Unknown<>(request.failure()))
          .orElseGet(() -> new Committed<>(planned.receipt()));
    }
    PinnedTransaction transaction = planned.begin(table);
    try {
      planned.stage(transaction);
      planned.keepFiles(true);
    } catch (IOException | RuntimeException e) {
      transaction.discard();
      throw e;
    }
    try {
      transaction.commit();
    } catch (RuntimeException failure) {
      inDoubt.add(new FailedRequest<>(planned, transaction, failure));
      return failure instanceof CleanableFailure ? new Conflict<>() : new Unknown<>(failure);
    }
    return new Committed<>(planned.receipt());
  }

  private void dropChange() {
    // Closing the change only removes temporary and unused files, so a failure here must not mask
    // the outcome of the commit.
    IOUtils.closeQuietly(change);
    change = null;
    plannedOn = null;
  }

  /**
   * Sleeps for a random time, so that writers who conflicted do not conflict again. The upper limit
   * doubles each time {@code step} grows by one, up to 1.28 seconds.
   */
  private static void pause(int step) {
    Interrupts.sleep(ThreadLocalRandom.current().nextLong(10L << Math.min(step, 7)));
  }
}
