package dev.joist.iceberg.internal.load;

import dev.joist.converter.layout.Layout;
import dev.joist.core.storage.Storage;
import dev.joist.iceberg.internal.catalog.CatalogConnection;
import dev.joist.iceberg.internal.commit.Committer;
import dev.joist.iceberg.internal.commit.TableChange;
import dev.joist.iceberg.internal.commit.TableState;
import dev.joist.iceberg.internal.ledger.Backlog;
import dev.joist.iceberg.internal.ledger.LoadInput;
import dev.joist.iceberg.internal.ledger.Place;
import dev.joist.iceberg.internal.maintenance.VersionHint;
import dev.joist.iceberg.internal.schema.JoistProperties;
import dev.joist.iceberg.internal.schema.RequestedProperties;
import dev.joist.iceberg.settings.LoaderSettings;
import dev.joist.inference.Result;
import dev.joist.inference.scan.SplitValue;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The table of one part of a split load, from its plan to its commit. */
final class PartTable {
  private final SplitValue value;
  private final LoaderSettings settings;
  private final SplitBatch batch;

  private TableState state;

  /** The table as it was before this load changed it; null if it has not. */
  private @Nullable TableState changed;

  /**
   * What all parts of one load share.
   *
   * @param log the plan for the split's own table, whose backlog is what the load reads
   * @param id keeps a part from taking a stream twice; null if the input has only files
   * @param usual the key, order and condition of most tables, which a new one gets too
   */
  record SplitBatch(
      LoadPlan log,
      LoadInput found,
      Set<Place> places,
      Storage storage,
      @Nullable String id,
      Layout usual) {}

  PartTable(LoaderSettings split, SplitValue value, SplitBatch batch) throws IOException {
    this.value = value;

    this.batch = batch;
    state = read(split);
    settings = settingsOf(state.metadata() == null ? withLayout(split, batch.usual) : split, value);
  }

  static LoaderSettings settingsOf(LoaderSettings split, SplitValue value) {
    Map<String, String> properties = new HashMap<>(split.properties().values());
    properties.put(JoistProperties.PART_OF, split.address().table());
    return split
        .at(value.in(split.address().table()), new RequestedProperties(properties))
        .with(split.converter().ofPart(value));
  }

  static LoaderSettings withLayout(LoaderSettings settings, Layout layout) {
    return settings.with(settings.converter().with(settings.converter().options().with(layout)));
  }

  /** Returns a plan for the rows of the batch that the table lacks. */
  LoadPlan plan() throws IOException {
    return plan(state);
  }

  /**
   * Returns whether a plan can take its rows from the one pass that all parts share. It cannot if
   * an interrupted load has left the table with some of them.
   */
  boolean isShared(LoadPlan plan) {
    return plan.backlog() == batch.log.backlog() && plan.requestedChanges().isEmpty();
  }

  /** Returns the change of a plan that reads the input by itself. */
  TableChange<Result> loadAlone(LoadPlan plan) throws IOException {
    if (plan.backlog().size() == 0) {
      return TableChange.none(new LoadReport(plan).nothingNew(/* isPoll= */ true));
    }
    return Load.changeOf(plan, settings.dryRun(), /* rejects= */ null);
  }

  /** Commits a change, or plans it anew if another writer was first. */
  Result commit(TableChange<Result> prepared) throws IOException {
    Queue<TableState> firstState = new ArrayDeque<>(List.of(state));
    Queue<TableChange<Result>> firstChange = new ArrayDeque<>(List.of(prepared));
    Result result =
        Committer.commit(
            () -> firstState.isEmpty() ? read(settings) : firstState.remove(),
            table -> {
              TableChange<Result> change =
                  firstChange.isEmpty() ? loadAlone(plan(table)) : firstChange.remove();
              changed = change.isEmpty() ? null : table;
              return change;
            });
    if (changed != null) {
      result =
          AfterLoad.run(
              changed, /* rejects= */ null, settings.converter().engine(), result, () -> {});
    } else if (!settings.dryRun()) {
      VersionHint.update(state);
    }
    state = TableState.of(state.connection());
    return result;
  }

  @Nullable Long snapshot() {
    return state.snapshot();
  }

  private LoadPlan plan(TableState table) throws IOException {
    Backlog own = batch.log.backlog().beyond(table.ledger(), batch.found, batch.storage);
    return LoadPlan.of(settings, new LoadPlan.Appending(), batch.log.feed(), own, table);
  }

  private TableState read(LoaderSettings split) throws IOException {
    CatalogConnection connection =
        batch.log.table().connection().to(value.in(split.address().table()));
    return Load.read(() -> new TableState(connection, batch.places, batch.id), split.dryRun());
  }
}
