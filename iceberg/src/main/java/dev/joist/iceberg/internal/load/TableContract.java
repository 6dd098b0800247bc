package dev.joist.iceberg.internal.load;

import dev.joist.iceberg.internal.evidence.TableEvidence;
import dev.joist.iceberg.internal.ledger.LedgerRules;
import dev.joist.iceberg.internal.schema.Columns;
import dev.joist.inference.Finding;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.rule.Rule;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.History;
import dev.joist.inference.typing.Site;
import dev.joist.inference.typing.Typing;
import dev.joist.validator.output.TableColumns;
import java.util.List;
import org.apache.iceberg.MetadataColumns;

/**
 * What an Iceberg table requires of a load's input: records must fit the table's columns, and files
 * that were already loaded must not have changed.
 *
 * @param changedFiles the names of the input files that have changed since they were loaded
 */
record TableContract(
    Declared columns,
    History history,
    Typing.Times times,
    List<String> changedFiles,
    boolean tracesFiles)
    implements TableColumns {
  TableContract(Declared columns, History history, Typing.Times times, List<String> changedFiles) {
    this(columns, history, times, changedFiles, /* tracesFiles= */ false);
  }

  /**
   * Returns a contract that asks nothing of the rows, and only that loaded files have not changed.
   */
  TableContract ofFilesOnly() {
    return new TableContract(
        Columns.of(null).declared(), TableEvidence.NONE.history(), times, changedFiles);
  }

  TableContract tracingFiles() {
    return new TableContract(columns, history, times, changedFiles, /* tracesFiles= */ true);
  }

  @Override
  public boolean isReservedName(String name) {
    return MetadataColumns.isMetadataColumn(name);
  }

  @Override
  public List<Rule> rules() {
    return List.of(new ChangedFiles(changedFiles));
  }

  private record ChangedFiles(List<String> files) implements Rule {
    @Override
    public RuleDoc doc() {
      return LedgerRules.CHANGED_FILE;
    }

    @Override
    public List<Finding> check(Site site, Site parent, Evidence evidence) {
      return site.path().isRoot() ? LedgerRules.changed(files) : List.of();
    }
  }
}
