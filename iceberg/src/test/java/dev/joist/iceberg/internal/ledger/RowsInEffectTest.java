package dev.joist.iceberg.internal.ledger;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.iceberg.internal.ledger.index.LedgerQuery;
import dev.joist.iceberg.internal.ledger.index.LedgerRow;
import dev.joist.iceberg.internal.ledger.index.LedgerRows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RowsInEffectTest {
  private final List<LedgerRow> stored = new ArrayList<>();
  private final LedgerRows rows =
      (query, taker) -> {
        for (LedgerRow row : stored.stream().filter(query::matches).toList()) {
          taker.take(row);
        }
      };

  @Test
  void onlyTheRowsOfTheTablesOwnChainOfCommitsCount() throws IOException {
    LedgerCommit first = attempt(null, "a");
    attempt(attempt(attempt(first, "forgotten b"), "forgotten c"), "forgotten d");
    LedgerCommit second = attempt(first, "b");
    attempt(second, "failed c");
    LedgerCommit latest = attempt(attempt(second, "c"), "d");
    attempt(latest, "running e");

    assertEquals(List.of("a", "b", "c", "d"), attemptsOf(latest, "each", 10));
  }

  @Test
  void olderRowsAreReadIfTheNewestAllBelongToFailedAttempts() throws IOException {
    LedgerCommit latest = attempt(null, "a");
    stored.add(new LedgerRow("some", 1, "a", "{}"));
    for (String name : List.of("b", "c", "d")) {
      stored.add(new LedgerRow("some", latest.number() + 1, "failed " + name, "{}"));
      latest = attempt(latest, name);
    }

    assertEquals(List.of("a"), attemptsOf(latest, "some", 2));
    assertEquals(List.of("c", "d"), attemptsOf(latest, "each", 2));
  }

  private List<String> attemptsOf(LedgerCommit latest, String lookup, int commitsKept)
      throws IOException {
    return new RowsInEffect(rows, new CommitChain(rows, latest), latest.inEffect())
        .newest(LedgerQuery.of(List.of(lookup)), commitsKept, row -> true).stream()
            .map(LedgerRow::attempt)
            .toList();
  }

  /** Stores an attempt to commit, with one row under the lookup "each". */
  private LedgerCommit attempt(LedgerCommit previous, String name) throws IOException {
    long number = previous == null ? 1 : previous.number() + 1;
    LedgerCommit commit =
        new LedgerCommit(
            number,
            name,
            previous == null ? "" : previous.attempt(),
            1,
            name,
            number,
            number,
            (previous == null ? CommitNumbers.NONE : previous.inEffect()).with(number));
    new LedgerEntries(number, name, stored::add).add(commit);
    stored.add(new LedgerRow("each", number, name, "{}"));
    return commit;
  }
}
