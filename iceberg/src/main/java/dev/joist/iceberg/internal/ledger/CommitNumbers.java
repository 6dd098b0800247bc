package dev.joist.iceberg.internal.ledger;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * A set of the numbers of a ledger's commits, as sorted ranges. It is written as in {@code
 * 1-40,43-50}. Without rollbacks, the commits that are in effect form a single range.
 */
public record CommitNumbers(List<Range> ranges) {
  static final CommitNumbers NONE = new CommitNumbers(List.of());

  /** The numbers from {@code first} to {@code last}, both included. */
  public record Range(long first, long last) {}

  static CommitNumbers parse(String text) {
    List<Range> ranges = new ArrayList<>();
    for (String range : text.split(",", -1)) {
      int dash = range.indexOf('-');
      ranges.add(
          new Range(
              Long.parseLong(range.substring(0, Math.max(0, dash))),
              Long.parseLong(range.substring(dash + 1))));
    }
    return new CommitNumbers(ranges);
  }

  boolean contains(long number) {
    for (Range range : ranges) {
      if (range.first <= number && number <= range.last) {
        return true;
      }
    }
    return false;
  }

  CommitNumbers with(long number) {
    List<Range> joined = new ArrayList<>();
    Stream.concat(ranges.stream(), Stream.of(new Range(number, number)))
        .sorted(Comparator.comparingLong(Range::first))
        .forEach(
            next -> {
              boolean touches =
                  !joined.isEmpty() && joined.get(joined.size() - 1).last + 1 >= next.first;
              Range before = touches ? joined.remove(joined.size() - 1) : next;
              joined.add(new Range(before.first, Math.max(before.last, next.last)));
            });
    return new CommitNumbers(joined);
  }

  /** Returns the numbers in this set that are at most {@code highest}. */
  CommitNumbers upTo(long highest) {
    return new CommitNumbers(
        ranges.stream()
            .filter(range -> range.first <= highest)
            .map(range -> new Range(range.first, Math.min(range.last, highest)))
            .toList());
  }

  @Override
  public String toString() {
    return ranges.stream().map(range -> range.first + "-" + range.last).collect(joining(","));
  }
}
