package dev.joist.iceberg.internal.ledger.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.converter.column.LeafValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Which rows of a ledger to find: those whose lookup lies in one of some ranges. Texts sort as
 * their UTF-8 bytes.
 */
public final class LedgerQuery {
  /** UTF-8 never has this byte, so it sorts after every continuation of a text. */
  private static final byte AFTER_ALL = (byte) 0xFF;

  private final List<Range> ranges = new ArrayList<>();
  private boolean isSorted = true;
  private long afterCommit = Long.MIN_VALUE;

  /** The texts from {@code first} to {@code last}, both included. */
  @SuppressWarnings("ArrayRecordComponent") // Ranges are never compared with equals.
  private record Range(byte[] first, byte[] last) {}

  /** Returns a query for the rows that have one of these lookups. */
  public static LedgerQuery of(Collection<String> lookups) {
    LedgerQuery query = new LedgerQuery();
    lookups.forEach(query::add);
    return query;
  }

  public static LedgerQuery startingWith(String prefix) {
    return new LedgerQuery().addPrefixes(prefix, prefix);
  }

  public LedgerQuery add(String lookup) {
    byte[] bytes = lookup.getBytes(UTF_8);
    return add(new Range(bytes, bytes));
  }

  /** Adds the lookups that start with any text from {@code first} to {@code last}. */
  public LedgerQuery addPrefixes(String first, String last) {
    byte[] prefix = last.getBytes(UTF_8);
    byte[] end = Arrays.copyOf(prefix, prefix.length + 1);
    end[prefix.length] = AFTER_ALL;
    return add(new Range(first.getBytes(UTF_8), end));
  }

  /** Leaves out the rows of the commits up to this number. */
  public LedgerQuery after(long commit) {
    afterCommit = commit;
    return this;
  }

  public boolean isEmpty() {
    return ranges.isEmpty();
  }

  public boolean matches(LedgerRow row) {
    byte[] lookup = row.lookup().getBytes(UTF_8);
    return mayMatch(lookup, lookup, row.commit());
  }

  /** Returns whether the query can match any lookup that starts with this text. */
  public boolean mayMatchPrefix(String prefix) {
    Range all = startingWith(prefix).ranges.get(0);
    return mayMatch(all.first, all.last, Long.MAX_VALUE);
  }

  boolean matches(LeafValue lookup, long commit) {
    Range range = firstRangeUpTo(last -> lookup.compareBytes(last) <= 0);
    return commit > afterCommit && range != null && lookup.compareBytes(range.first) >= 0;
  }

  /** Returns whether the query can match any of some rows, given their bounds. */
  boolean mayMatch(byte[] least, byte[] greatest, long highestCommit) {
    Range range = firstRangeUpTo(last -> Arrays.compareUnsigned(least, last) <= 0);
    return highestCommit > afterCommit
        && range != null
        && Arrays.compareUnsigned(greatest, range.first) >= 0;
  }

  private LedgerQuery add(Range range) {
    ranges.add(range);
    isSorted = false;
    return this;
  }

  /** Finds, by binary search, the first range whose last text passes a test. */
  private @Nullable Range firstRangeUpTo(Predicate<byte[]> isFarEnough) {
    sort();
    int low = 0;
    for (int high = ranges.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (isFarEnough.test(ranges.get(middle).last)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low < ranges.size() ? ranges.get(low) : null;
  }

  /** Sorts the ranges, and joins those that overlap. */
  private void sort() {
    if (isSorted) {
      return;
    }
    List<Range> all =
        ranges.stream()
            .sorted(Comparator.comparing(Range::first, Arrays::compareUnsigned))
            .toList();
    ranges.clear();
    for (Range next : all) {
      Range before = ranges.isEmpty() ? null : ranges.get(ranges.size() - 1);
      if (before == null || Arrays.compareUnsigned(before.last, next.first) < 0) {
        ranges.add(next);
      } else if (Arrays.compareUnsigned(before.last, next.last) < 0) {
        ranges.set(ranges.size() - 1, new Range(before.first, next.last));
      }
    }
    isSorted = true;
  }
}
