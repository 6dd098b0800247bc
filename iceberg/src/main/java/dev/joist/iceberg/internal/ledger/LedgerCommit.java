package dev.joist.iceberg.internal.ledger;

import java.util.stream.Stream;

/**
 * One commit that added to a table's {@link Ledger} (its record of what it has loaded). It is a
 * load, or it amends an earlier load, and then repeats that load's id and snapshot.
 *
 * @param number one more than the number of the table's commit before, even if that was rolled back
 * @param attempt the id of the attempt that succeeded. The commit's rows have it too.
 * @param previous the {@code attempt} of the commit before; empty for the first
 * @param first the number of the table's first commit. Lower ones are of an earlier table of this
 *     name.
 * @param load the id of the load, which its snapshot's summary has too
 * @param sequence the sequence number of the load's snapshot
 * @param inEffect the commits whose rows count once this one is made. Those that were rolled back
 *     by then are not among them.
 */
public record LedgerCommit(
    long number,
    String attempt,
    String previous,
    long first,
    String load,
    long snapshot,
    long sequence,
    CommitNumbers inEffect) {

  static LedgerCommit of(LedgerLine line) {
    return new LedgerCommit(
        line.number("commit"),
        line.text("attempt"),
        line.text("previous"),
        line.number("first"),
        line.text("load"),
        line.number("snapshot"),
        line.number("sequence"),
        line.value("inEffect", CommitNumbers::parse));
  }

  /** Returns this commit as a JSON object, whose first members are the given keys and values. */
  String toJson(Object... before) {
    Stream<Object> own =
        Stream.of(
            "commit",
            number,
            "attempt",
            attempt,
            "previous",
            previous,
            "first",
            first,
            "load",
            load,
            "snapshot",
            snapshot,
            "sequence",
            sequence,
            "inEffect",
            inEffect.toString());
    return LedgerLine.print(Stream.concat(Stream.of(before), own).toArray());
  }
}
