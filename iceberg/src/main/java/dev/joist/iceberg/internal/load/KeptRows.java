package dev.joist.iceberg.internal.load;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.compare.ValueFilter;
import dev.joist.converter.expectation.StoredTable;
import dev.joist.converter.reader.RowFilter;
import dev.joist.core.source.Source;
import dev.joist.core.source.Sources;
import dev.joist.core.source.Syntax;
import dev.joist.iceberg.internal.commit.TableState;
import dev.joist.iceberg.internal.read.DeletedRows;
import dev.joist.iceberg.internal.read.LiveRows;
import dev.joist.iceberg.internal.read.TableRows;
import dev.joist.iceberg.internal.schema.Columns;
import dev.joist.iceberg.internal.schema.JoistProperties;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Location;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.Reshaper;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.TypeQueries;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.CloseableIterator;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** The rows of one version of a table that a load keeps, for the rules about a whole data set. */
public final class KeptRows implements StoredTable {
  /** A file with more rows is printed by several threads. */
  private static final long MOST_ROWS_FOR_ONE_THREAD = 100_000;

  private final TableState state;
  private final boolean keepsAny;
  private final boolean holdsRestOfInput;

  /** By data file, the rows that the load replaces or deletes. */
  private final Map<String, BitSet> displaced;

  private final int threads;
  private final Map<String, FileScanTask> filesRead = new HashMap<>();

  private KeptRows(
      TableState state,
      boolean keepsAny,
      boolean holdsRestOfInput,
      Map<String, BitSet> displaced,
      int threads) {
    this.state = state;
    this.keepsAny = keepsAny && state.metadata() != null;
    this.holdsRestOfInput = holdsRestOfInput;
    this.displaced = displaced;
    this.threads = threads;
  }

  /** Returns all rows of a table that no load is changing. */
  public static KeptRows all(TableState table, int threads) {
    return new KeptRows(
        table, /* keepsAny= */ true, /* holdsRestOfInput= */ false, Map.of(), threads);
  }

  /**
   * A load with nothing new is judged by the table, since the files of its input may have been
   * removed once they were loaded.
   */
  static KeptRows of(LoadPlan plan, Map<String, BitSet> displaced) {
    return new KeptRows(
        plan.table(),
        plan.keepsRows(),
        plan.keepsRows()
            && (plan.backlog().skipped() > 0
                || plan.backlog().size() == 0
                || plan.backlog().resumesAFile()),
        displaced,
        plan.check().threads());
  }

  @Override
  public String identity() {
    return state.metadata() == null ? "" : state.existing().location();
  }

  @Override
  public boolean holdsRestOfInput() {
    return holdsRestOfInput && keepsAny;
  }

  @Override
  public StoredTable beforeReplacing() {
    return new KeptRows(state, keepsAny, holdsRestOfInput, Map.of(), threads);
  }

  @Override
  public long count(long enough) throws IOException {
    if (!keepsAny) {
      return 0;
    }
    DeletedRows deletes = new DeletedRows(table(), state.connection().io());
    long count = 0;
    try (CloseableIterable<FileScanTask> tasks = table().newScan().planFiles();
        CloseableIterator<FileScanTask> files = tasks.iterator()) {
      while (count < enough && files.hasNext()) {
        FileScanTask task = files.next();
        count += task.file().recordCount() - deletes.count(task) - displacedIn(task).cardinality();
      }
    }
    return count;
  }

  @Override
  public Feed read(List<FieldPath> fields, @Nullable ValueFilter filter) throws IOException {
    List<Source> sources = new ArrayList<>();
    Columns columns = Columns.of(keepsAny ? state.metadata() : null);
    List<Integer> ids =
        fields.stream().flatMap(field -> columnOf(field, columns).stream()).toList();
    if (ids.size() == fields.size() && (filter == null || !filter.isEmpty())) {
      Table table = table();
      TableRows rows =
          new TableRows(
              table,
              Set.copyOf(ids),
              JoistProperties.jsonColumns(state.existing()),
              state.connection().io());
      DeletedRows deletes = new DeletedRows(table, state.connection().io());
      TableScan scan = table.newScan();
      for (FileScanTask task :
          LiveRows.plan(
              filter == null ? scan : scan.filter(within(filter, fields.get(0), columns)))) {
        filesRead.put(task.file().location(), task);
        sources.add(
            rows.of(
                task,
                () -> RowFilter.without(gone(task, deletes)),
                task.file().recordCount() > MOST_ROWS_FOR_ONE_THREAD ? threads : 1));
      }
    }
    return new Feed(Sources.of(sources, Syntax.PRINTED), Reshaper.NONE);
  }

  @Override
  public Location positionOf(Location line) throws IOException {
    BitSet gone =
        gone(
            requireNonNull(filesRead.get(line.file())),
            new DeletedRows(table(), state.connection().io()));
    int position = -1;
    for (long row = 0; row < line.line(); row++) {
      position = gone.nextClearBit(position + 1);
    }
    return new Location(line.file(), position + 1L, 1, line.value());
  }

  /**
   * Returns the id of the column that holds a field: its own, or that of the list, map or JSON text
   * in which it lies.
   */
  private static Optional<Integer> columnOf(FieldPath field, Columns columns) {
    for (FieldPath above : field.ancestors()) {
      if (columns.declared().at(above).form() != Declared.Form.STRUCT) {
        return columns.id(above);
      }
    }
    return columns.id(field);
  }

  /**
   * Returns a condition that is true of every row whose field may have one of the filter's values.
   * Iceberg then passes over the other files by their bounds.
   */
  private Expression within(ValueFilter filter, FieldPath field, Columns columns) {
    Schema schema = state.existing().schema();
    int id = columnOf(field, columns).orElseThrow();
    String name = schema.findColumnName(id);
    // A name with a dot in it may also be that of a nested column.
    if (!columns.id(field).equals(Optional.of(id))
        || schema.findField(name).fieldId() != id
        || TypeQueries.isJson(columns.declared().at(field).leaf())) {
      return Expressions.alwaysTrue();
    }
    Optional<Expression> range = Optional.empty();
    if (schema.findType(id).equals(Types.LongType.get())) {
      range =
          filter
              .numbers()
              .map(
                  numbers ->
                      between(
                          name,
                          (long) Math.floor(numbers.least()),
                          (long) Math.ceil(numbers.greatest())));
    } else if (schema.findType(id).equals(Types.StringType.get())) {
      range = filter.texts().map(texts -> between(name, texts.least(), texts.greatest()));
    }
    return range.orElse(Expressions.alwaysTrue());
  }

  private static <T> Expression between(String column, T least, T greatest) {
    return Expressions.and(
        Expressions.greaterThanOrEqual(column, least),
        Expressions.lessThanOrEqual(column, greatest));
  }

  private BitSet gone(FileScanTask task, DeletedRows deletes) throws IOException {
    BitSet gone = deletes.of(task);
    gone.or(displacedIn(task));
    return gone;
  }

  private BitSet displacedIn(FileScanTask task) {
    return displaced.getOrDefault(task.file().location(), new BitSet());
  }

  private Table table() {
    return state.connection().view(state.existing());
  }
}
