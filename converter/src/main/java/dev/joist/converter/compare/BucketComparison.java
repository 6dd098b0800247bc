package dev.joist.converter.compare;

import dev.joist.converter.internal.spill.KeyFilter;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Bytes;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Compares the entries of one bucket. Only its distinct values are held in memory. If even those
 * take too much, the bucket is compared in two halves, which a bit of each value's hash tells
 * apart.
 */
final class BucketComparison {
  private static final int NONE = -1;

  private final Task task;

  /** Rules out the entries that cannot offend; null if any may. */
  private final @Nullable KeyFilter suspects;

  /**
   * The half, quarter and so on that this comparison takes: the values whose hashes start with
   * these bits.
   */
  private final int bits;

  private final long prefix;
  private final ByteSink value = new ByteSink();
  private final ValueSet values = new ValueSet();
  private final ValueEntry held;

  // For each distinct value, where its first entry and an entry of the others start in "entries".
  // They are filled only where needed, since most buckets have no offender.
  private int[] firstEntries = {};
  private int[] otherEntries = {};
  private final ByteSink entries = new ByteSink();

  private int hash;
  private boolean isTooLarge;
  private boolean hasRepeats;
  private int matched;

  /**
   * One bucket of some values, and of the others that they are compared with. {@code seed} is
   * random, so that nobody can craft values whose hashes collide.
   */
  record Task(
      Comparison comparison,
      ValueBuckets.Bucket own,
      List<ValueBuckets.Bucket> others,
      int memory,
      long seed) {}

  private BucketComparison(Task task, @Nullable KeyFilter suspects, int bits, long prefix) {
    this.suspects = suspects;
    this.task = task;
    this.bits = bits;
    this.prefix = prefix;
    held = new ValueEntry(task.comparison.precisions().size());
  }

  static Offenders run(Task task) throws IOException {
    return run(
        task,
        switch (task.comparison.sought()) {
          case REPEATED -> mayRepeat(task);
          case MISSING -> null;
        },
        0,
        0);
  }

  private static Offenders run(Task task, @Nullable KeyFilter suspects, int bits, long prefix)
      throws IOException {
    Optional<Offenders> whole = new BucketComparison(task, suspects, bits, prefix).compare();
    return whole.isPresent()
        ? whole.get()
        : run(task, suspects, bits + 1, 2 * prefix)
            .merge(run(task, suspects, bits + 1, 2 * prefix + 1));
  }

  /**
   * Returns a Bloom filter with every key that occurs more than once, and about one in fifty of the
   * rest. Such filters fit in the processor's cache, and a set of all values does not. So most
   * values are shown to be unique far sooner than they could be compared.
   */
  private static KeyFilter mayRepeat(Task task) throws IOException {
    long keys = Math.min(task.own.bytes() / ValueEntry.USUAL_BYTES, task.memory / Integer.BYTES);
    KeyFilter seen = new KeyFilter(keys);
    KeyFilter again = new KeyFilter(keys);
    Consumer<ValueEntry> note =
        entry -> {
          int hash = entry.hashInBucket();
          (seen.mayHave(hash) ? again : seen).add(hash);
        };
    task.own.forEach(note);
    for (ValueBuckets.Bucket other : task.others) {
      other.forEach(note);
    }
    return again;
  }

  /** Returns empty if the values do not fit in memory. */
  private Optional<Offenders> compare() throws IOException {
    task.own.forEach(this::addOwn);
    if (isTooLarge) {
      return Optional.empty();
    }
    otherEntries = noEntries();
    for (ValueBuckets.Bucket other :
        values.size() == 0 ? List.<ValueBuckets.Bucket>of() : task.others) {
      other.forEach(this::match);
    }
    Offenders offenders = new Offenders();
    switch (task.comparison.sought()) {
      case REPEATED -> {
        if (hasRepeats || matched > 0) {
          firstEntries = noEntries();
          task.own.forEach(this::keepIfFirst);
          task.own.forEach(entry -> addIfRepeated(entry, offenders));
        }
      }
      case MISSING -> {
        if (matched < values.size()) {
          task.own.forEach(entry -> addIfMissing(entry, offenders));
        }
      }
    }
    return Optional.of(offenders);
  }

  private void addOwn(ValueEntry entry) {
    if (isTooLarge || !read(entry)) {
      return;
    }
    hasRepeats |= !values.add(value, hash);
    isTooLarge = values.size() > 1 && bits < Integer.SIZE && values.bytes() > task.memory;
  }

  /** A cluster delivers entries in any order, so the first to come need not be the first. */
  private void keepIfFirst(ValueEntry entry) {
    int index = read(entry) ? values.indexOf(value, hash) : NONE;
    if (index != NONE
        && (firstEntries[index] == NONE || entry.row() < heldAt(firstEntries, index).row())) {
      firstEntries[index] = entry.copyTo(entries);
    }
  }

  private int[] noEntries() {
    int[] starts = new int[values.size()];
    Arrays.fill(starts, NONE);
    return starts;
  }

  private void match(ValueEntry other) {
    int index = read(other) ? values.indexOf(value, hash) : NONE;
    if (index != NONE && otherEntries[index] == NONE) {
      otherEntries[index] = other.copyTo(entries);
      matched++;
    }
  }

  private void addIfRepeated(ValueEntry entry, Offenders offenders) {
    if (!read(entry)) {
      return;
    }
    int index = values.indexOf(value, hash);
    if (otherEntries[index] != NONE) {
      offenders.add(entry, heldAt(otherEntries, index), /* isOfOthers= */ true);
    } else if (heldAt(firstEntries, index).row() != entry.row()) {
      offenders.add(entry, held, /* isOfOthers= */ false);
    }
  }

  private void addIfMissing(ValueEntry entry, Offenders offenders) {
    if (read(entry) && otherEntries[values.indexOf(value, hash)] == NONE) {
      offenders.add(entry, null, /* isOfOthers= */ false);
    }
  }

  /** Sets {@link #value} and {@link #hash}, and returns whether this comparison takes the entry. */
  private boolean read(ValueEntry entry) {
    if (suspects != null && !suspects.mayHave(entry.hashInBucket())) {
      return false;
    }
    entry.writeComparable(task.comparison.precisions(), value);
    hash = Bytes.hash(value.array(), 0, value.size(), task.seed);
    return Integer.toUnsignedLong(hash) >>> (Integer.SIZE - bits) == prefix;
  }

  private ValueEntry heldAt(int[] starts, int index) {
    return held.moveTo(entries.array(), starts[index]);
  }
}
