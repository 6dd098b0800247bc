package dev.joist.cli.internal.commands;

import dev.joist.cli.internal.options.Arguments;
import dev.joist.cli.internal.options.TableOptions;
import dev.joist.cli.internal.options.Usage;
import dev.joist.converter.Converter;
import dev.joist.converter.pipeline.ConverterSettings;
import dev.joist.converter.pipeline.Engine;
import dev.joist.core.text.Words;
import dev.joist.iceberg.ColumnChange;
import dev.joist.iceberg.IcebergTable;
import dev.joist.iceberg.LoadSummary;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import java.util.List;

/** Opens the table that a command's options name, and words what a command did to its columns. */
final class Tables {
  private static final int MOST_COLUMNS_LISTED = 10;

  private Tables() {}

  static IcebergTable named(Arguments arguments, Engine engine) {
    Converter converter = ConverterSettings.of(Converter.strict()).on(engine).toConverter();
    return TableOptions.loader(arguments).converter(converter).build().table();
  }

  static String newColumns(LoadSummary summary) {
    List<FieldPath> columns = summary.columnsAdded();
    return columns.isEmpty()
        ? ""
        : columns.size() > MOST_COLUMNS_LISTED
            ? ", with " + Words.count(columns.size(), "new column")
            : ", with the new column"
                + (columns.size() == 1 ? " " : "s ")
                + Words.list(columns.stream().map(FieldPath::toString).toList(), "and");
  }

  static String changedColumns(LoadSummary summary, boolean dryRun) {
    List<ColumnChange> changes = summary.columnsChanged();
    String which =
        changes.size() > MOST_COLUMNS_LISTED
            ? "the types of " + Words.count(changes.size(), "column")
            : Words.list(
                changes.stream()
                    .map(change -> change.path() + " from " + change.from() + " to " + change.to())
                    .toList(),
                "and");
    return (changes.isEmpty() ? "" : (dryRun ? "; would change " : "; changed ") + which)
        + (dryRun && summary.bytesRewritten() > 0
            ? "; would rewrite " + Words.count(summary.bytesRewritten(), "byte")
            : "");
  }

  static void checkHasNoInput(Arguments arguments, Usage usage) {
    if (!arguments.operands().isEmpty()) {
      throw new JoistException(usage.name() + " takes no input; name the table with --table NAME");
    }
  }
}
