package dev.joist.iceberg.internal.ledger;

import static java.util.Objects.requireNonNull;

import dev.joist.iceberg.internal.ledger.index.DamagedLedger;
import dev.joist.iceberg.internal.ledger.index.LedgerQuery;
import dev.joist.iceberg.internal.ledger.index.LedgerRow;
import dev.joist.iceberg.internal.ledger.index.LedgerRows;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * Tells which rows of a {@link Ledger} belong to commits that a table really made. The ledger also
 * has the rows of attempts that failed or were killed, and of commits that a restored catalog has
 * forgotten.
 *
 * <p>The table names its latest commit, and each commit names the attempt before it. Following that
 * chain would take as long as the table is old. But the attempts for one number normally all name
 * the same attempt before them, and then that one is known without the rest of the chain.
 */
final class CommitChain {
  /** How many commits are read at once where the chain must be followed. */
  private static final int COMMITS_AHEAD = 256;

  private final LedgerRows rows;
  private final LedgerCommit latest;

  /** The successful attempt of each number, as far as it is known. */
  private final Map<Long, String> succeeded = new HashMap<>();

  /** For each number that was read, all its attempts by their ids. */
  private final Map<Long, Map<String, LedgerCommit>> attempts = new HashMap<>();

  CommitChain(LedgerRows rows, LedgerCommit latest) {
    this.rows = rows;
    this.latest = latest;
    succeeded.put(latest.number(), latest.attempt());
  }

  LedgerCommit latest() {
    return latest;
  }

  /** Returns whether the ledger has the table's latest commit, and so all the earlier ones. */
  boolean isStored() throws IOException {
    return attemptsAt(latest.number()).containsKey(latest.attempt());
  }

  /**
   * Returns those of some rows that belong to the table's commits, even to those rolled back since.
   */
  List<LedgerRow> committed(Collection<LedgerRow> candidates) throws IOException {
    List<LedgerRow> inRange = candidates.stream().filter(row -> isInRange(row.commit())).toList();
    read(
        inRange.stream()
            .map(LedgerRow::commit)
            .filter(number -> !succeeded.containsKey(number))
            .map(number -> number + 1)
            .toList());
    List<LedgerRow> committed = new ArrayList<>();
    for (LedgerRow row : inRange) {
      if (succeededAt(row.commit()).equals(row.attempt())) {
        committed.add(row);
      }
    }
    return committed;
  }

  boolean contains(LedgerCommit commit) throws IOException {
    return isInRange(commit.number()) && succeededAt(commit.number()).equals(commit.attempt());
  }

  LedgerCommit commitAt(long number) throws IOException {
    LedgerCommit commit = attemptsAt(number).get(succeededAt(number));
    if (commit == null) {
      throw lacksACommit();
    }
    return commit;
  }

  /**
   * Returns the first commit whose snapshot has at least this sequence number, or else the latest
   * commit.
   */
  LedgerCommit atSequence(long sequence) throws IOException {
    long low = latest.first();
    long high = latest.number();
    while (low < high) {
      long middle = (low + high) >>> 1;
      if (commitAt(middle).sequence() < sequence) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return commitAt(low);
  }

  /** Returns all the table's commits, the oldest first. This reads as much as the table is old. */
  List<LedgerCommit> all() throws IOException {
    read(LongStream.rangeClosed(latest.first(), latest.number()).boxed().toList());
    Deque<LedgerCommit> commits = new ArrayDeque<>();
    for (long number = latest.number(); number >= latest.first(); number--) {
      commits.addFirst(commitAt(number));
    }
    return List.copyOf(commits);
  }

  private boolean isInRange(long number) {
    return number >= latest.first() && number <= latest.number();
  }

  private String succeededAt(long number) throws IOException {
    long known = number;
    while (!succeeded.containsKey(known)) {
      List<String> named =
          attemptsAt(known + 1).values().stream().map(LedgerCommit::previous).distinct().toList();
      if (named.isEmpty()) {
        throw lacksACommit();
      } else if (named.size() == 1) {
        succeeded.put(known, named.get(0));
      } else {
        // The history forks here, so a later commit must decide.
        known++;
        if (!attempts.containsKey(known + 1)) {
          read(LongStream.rangeClosed(known + 1, known + COMMITS_AHEAD).boxed().toList());
        }
      }
    }
    for (; known > number; known--) {
      succeeded.put(known - 1, commitAt(known).previous());
    }
    return requireNonNull(succeeded.get(number));
  }

  private Map<String, LedgerCommit> attemptsAt(long number) throws IOException {
    read(List.of(number));
    return requireNonNull(attempts.get(number));
  }

  private void read(List<Long> numbers) throws IOException {
    Map<Long, Map<String, LedgerCommit>> found = new HashMap<>();
    numbers.stream()
        .filter(number -> !attempts.containsKey(number))
        .forEach(number -> found.put(number, new HashMap<>()));
    if (!found.isEmpty()) {
      rows.find(
          LedgerQuery.of(found.keySet().stream().map(Lookups::commit).toList()),
          row ->
              found
                  .computeIfAbsent(row.commit(), number -> new HashMap<>())
                  .put(row.attempt(), LedgerCommit.of(LedgerLine.of(row))));
      attempts.putAll(found);
    }
  }

  private static DamagedLedger lacksACommit() {
    return new DamagedLedger("it lacks one of its loads");
  }
}
