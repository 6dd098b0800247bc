package dev.joist.iceberg.internal.commit;

import static java.util.Objects.requireNonNullElse;

import dev.joist.core.work.Interrupts;
import dev.joist.iceberg.internal.ledger.DamagedLedger;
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
 * The one loop through which every change reaches a table. Each attempt reads the table, plans the
 * change unless the last plan still holds, and asks the catalog to commit.
 *
 * <p>A failed request proves nothing: its reply may be lost, and even a refusal can answer a repeat
 * of a request that succeeded. So the next attempt first looks for the change in the table.
 *
 * @param <R> the receipt of the change
 */
public final class Committer<R> {
  /**
   * Each conflict follows another writer's commit, so even this many mean only that others are
   * busy.
   */
  private static final int MOST_ATTEMPTS = 200;

  private static final int MOST_UNKNOWN = 5;

  /** Makes the change that suits one version of a table, which includes writing its data files. */
  public interface Planner<R> {
    TableChange<R> plan(TableState table) throws IOException;
  }

  private sealed interface Outcome<R> {}

  private record Committed<R>(R receipt) implements Outcome<R> {}

  /** Another writer has changed the table. */
  private record Conflict<R>() implements Outcome<R> {}

  /** The catalog failed, and it is not known whether it has a request that was sent. */
  private record Unknown<R>(Exception cause) implements Outcome<R> {}

  private record FailedRequest<R>(
      TableChange<R> change, PinnedTransaction transaction, RuntimeException failure) {}

  /**
   * A file of a version was missing. That is damage, unless the table has moved on from that
   * version.
   */
  private record Unreadable(TableState version, RuntimeException failure) {}

  private final IOSupplier<TableState> reader;
  private final Planner<R> planner;

  /** The failed requests that the table may have, or may still get. */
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
   * @throws CommitOutcomeUnknown if the change may have been committed. After any other failure it
   *     has not.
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
   * Returns the table's current version with its ledger read, although other loaders may be merging
   * the ledger's files.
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
    for (int attempt = 1; attempt <= MOST_ATTEMPTS; attempt++) {
      Outcome<R> outcome = attempt();
      if (outcome instanceof Committed<R> committed) {
        return committed.receipt();
      }
      if (outcome instanceof Unknown<R> lost && ++unknown == MOST_UNKNOWN) {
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
   * Another writer's clean-up looks like damage. Only if the table is still at the same version is
   * it real.
   */
  private Outcome<R> conflictOrDamage(TableState version, RuntimeException failure) {
    if (unreadable != null && unreadable.version().isSameVersion(version)) {
      throw failure;
    }
    unreadable = new Unreadable(version, failure);
    return new Conflict<>();
  }

  /**
   * Gives up the failed requests that can no longer take effect, given that the table has none of
   * them.
   */
  private void settleRequests(TableState table) throws IOException {
    RuntimeException refusal = null;
    for (FailedRequest<R> request : List.copyOf(inDoubt)) {
      boolean isOutdated = !table.hasSameRows(request.transaction().base());
      boolean wasRefused = request.failure() instanceof CleanableFailure;
      // Any other request may still be on its way. If it arrives, the next one is refused.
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
      return new Committed<>(planned.receipt());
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
    // Closing only removes temporary and unused files, and must not mask the outcome of the commit.
    IOUtils.closeQuietly(change);
    change = null;
    plannedOn = null;
  }

  /** Waits a little longer each time, and at random, so that writers who met do not meet again. */
  private static void pause(int step) {
    Interrupts.sleep(ThreadLocalRandom.current().nextLong(10L << Math.min(step, 7)));
  }
}
