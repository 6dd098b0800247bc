package dev.joist.cli.internal.commands;

import dev.joist.cli.internal.options.Arguments;
import dev.joist.cli.internal.options.Flag;
import dev.joist.cli.internal.options.TableOptions;
import dev.joist.cli.internal.options.Usage;
import dev.joist.cli.terminal.Terminal;
import dev.joist.converter.pipeline.Engine;
import dev.joist.core.text.Quoting;
import dev.joist.core.text.Words;
import dev.joist.iceberg.CompactionSummary;
import dev.joist.iceberg.IcebergTable;
import java.util.List;

/** {@code joist table compact}: merges a table's files, and deletes what it no longer needs. */
record CompactTable(Engine engine) implements Command {
  @Override
  public Usage usage() {
    return new Usage(
        "table compact",
        "--warehouse DIRECTORY --table NAME",
        "Merge a table's files, and delete what it no longer needs",
        TableOptions.and(Flag.TABLE_PROPERTY, Flag.KEEP_SNAPSHOTS, Flag.QUIET),
        List.of(
            "joist table compact --warehouse lake --table shop.orders",
            "joist table compact --warehouse lake --table shop.orders --keep-snapshots 10"));
  }

  @Override
  public boolean run(Arguments arguments, Terminal terminal) {
    Tables.checkHasNoInput(arguments, usage());
    IcebergTable table = Tables.named(arguments, engine);
    CompactionSummary summary =
        arguments
            .one(Flag.KEEP_SNAPSHOTS)
            .map(kept -> table.compact(kept.read(Integer::parseInt)))
            .orElseGet(table::compact);
    if (!arguments.has(Flag.QUIET)) {
      summary.notes().forEach(note -> terminal.err().print("note: " + note + "\n"));
      terminal.err().print(Quoting.printable(outcome(summary)) + "\n");
    }
    return true;
  }

  private static String outcome(CompactionSummary summary) {
    String merged =
        summary.snapshot().isEmpty()
            ? summary.table() + " is compact already"
            : "compacted "
                + Words.count(summary.filesReplaced(), "file")
                + " of "
                + summary.table()
                + " into "
                + Words.number(summary.filesWritten());
    return merged
        + (summary.snapshotsExpired() == 0
            ? ""
            : "; expired " + Words.count(summary.snapshotsExpired(), "snapshot"))
        + (summary.filesDeleted() == 0
            ? ""
            : "; deleted " + Words.count(summary.filesDeleted(), "unneeded file"));
  }
}
