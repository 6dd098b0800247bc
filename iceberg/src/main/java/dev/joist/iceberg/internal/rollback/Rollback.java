package dev.joist.iceberg.internal.rollback;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.joist.core.text.Option;
import dev.joist.iceberg.internal.commit.Committer;
import dev.joist.iceberg.internal.commit.PinnedTransaction;
import dev.joist.iceberg.internal.commit.TableChange;
import dev.joist.iceberg.internal.commit.TableState;
import dev.joist.iceberg.internal.ledger.KnownEntries;
import dev.joist.iceberg.internal.ledger.Ledger;
import dev.joist.iceberg.internal.ledger.SnapshotSettings;
import dev.joist.iceberg.internal.schema.JoistProperties;
import dev.joist.iceberg.internal.schema.TableLayout;
import dev.joist.inference.JoistException;
import dev.joist.shaded.org.apache.commons.io.function.IOSupplier;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.util.PropertyUtil;

/**
 * The table change that makes a snapshot the current one, with the schema and the settings of its
 * time. Its receipt says whether anything changed.
 */
public final class Rollback implements TableChange<Boolean> {
  private final long snapshot;
  private final int schema;
  private final Optional<SnapshotSettings> settings;
  private final boolean isEmpty;

  private Rollback(TableState table, long snapshot, Optional<SnapshotSettings> settings) {
    TableMetadata metadata = requireNonNull(table.metadata());
    this.snapshot = snapshot;
    this.settings = settings;
    schema = requireNonNullElse(metadata.snapshot(snapshot).schemaId(), metadata.currentSchemaId());
    isEmpty = isMadeIn(metadata);
    if (schema != metadata.currentSchemaId() && TableLayout.hasSecondBranch(metadata)) {
      throw new JoistException(
          "the table has a second branch, which would be read with the columns of snapshot "
              + snapshot
              + "; drop that branch first");
    }
  }

  /** Plans the rollback of a table to one of its snapshots. */
  public static Rollback to(long snapshot, TableState table) throws IOException {
    TableMetadata metadata = table.metadata();
    if (metadata == null || metadata.snapshot(snapshot) == null) {
      throw new JoistException(
          table.connection().name() + " has no snapshot " + snapshot + "; it may have expired");
    }
    TableMetadata then =
        TableMetadata.buildFrom(metadata)
            .setBranchSnapshot(snapshot, SnapshotRef.MAIN_BRANCH)
            .build();
    return new Rollback(
        table,
        snapshot,
        Ledger.read(then, table.connection(), Set.of(), new KnownEntries(), null).settings());
  }

  /**
   * Returns a table's current version, after finishing a rollback that another engine made across a
   * change of type or a rebuild. That engine leaves the newest schema, under which the older files
   * lack the changed columns.
   */
  public static TableState finishing(IOSupplier<TableState> reader) throws IOException {
    TableState table = reader.get();
    if (table.metadata() == null
        || !table.metadata().properties().containsKey(JoistProperties.RESHAPED_AT)) {
      return table;
    }
    Queue<TableState> first = new ArrayDeque<>(List.of(table));
    TableState read =
        Committer.readWithLedger(() -> first.isEmpty() ? reader.get() : first.remove());
    if (!isUnfinished(read)) {
      return read;
    }
    Committer.commit(reader, Rollback::finish);
    return reader.get();
  }

  /**
   * Returns whether the table's columns are not those that its current snapshot was written for.
   */
  public static boolean isUnfinished(TableState table) throws IOException {
    TableMetadata metadata = table.metadata();
    if (metadata == null
        || metadata.currentSnapshot() == null
        || !metadata.properties().containsKey(JoistProperties.RESHAPED_AT)) {
      return false;
    }
    long reshapedAt = reshapedAt(metadata.properties());
    // A newer snapshot that descends from no load is that of a table which another engine has
    // replaced.
    return (table.ledger().hasLoads() || metadata.currentSnapshot().sequenceNumber() < reshapedAt)
        && table
            .ledger()
            .settings()
            .filter(then -> reshapedAt(then.properties()) != reshapedAt)
            .isPresent();
  }

  @Override
  public boolean isEmpty() {
    return isEmpty;
  }

  @Override
  public void stage(PinnedTransaction attempt) {
    Transaction transaction = attempt.transaction();
    if (!Objects.equals(attempt.base().snapshot(), snapshot)) {
      transaction.manageSnapshots().setCurrentSnapshot(snapshot).commit();
    }
    // Iceberg's updates can only go on to new schemas and specs, so the metadata is changed
    // directly.
    TableOperations operations = ((HasTableOperations) transaction.table()).operations();
    TableMetadata before = operations.current();
    TableMetadata.Builder next = TableMetadata.buildFrom(before).setCurrentSchema(schema);
    settings
        .map(SnapshotSettings::spec)
        .filter(before.specsById()::containsKey)
        .ifPresent(next::setDefaultPartitionSpec);
    Map<String, String> properties = propertiesFor(before);
    Set<String> removed = new HashSet<>(before.properties().keySet());
    removed.removeAll(properties.keySet());
    TableMetadata restored = next.setProperties(properties).removeProperties(removed).build();
    operations.commit(
        before,
        TableMetadata.buildFrom(restored)
            .setProperties(
                Map.of(
                    JoistProperties.COLUMN_NAMES,
                    JoistProperties.columnNames(restored, properties)))
            .build());
  }

  @Override
  public Boolean receipt() {
    return !isEmpty;
  }

  @Override
  public Optional<Boolean> findIn(TableState table) {
    return Optional.ofNullable(table.metadata()).filter(this::isMadeIn).map(made -> true);
  }

  private static TableChange<Boolean> finish(TableState table) throws IOException {
    if (!isUnfinished(table)) {
      return TableChange.none(false);
    }
    TableMetadata metadata = requireNonNull(table.metadata());
    Snapshot current = metadata.currentSnapshot();
    SnapshotSettings then = table.ledger().settings().orElseThrow();
    long reshapedAt = reshapedAt(metadata.properties());
    boolean isNewer =
        reshapedAt > reshapedAt(then.properties())
            ? current.sequenceNumber() > reshapedAt
            : Objects.equals(current.schemaId(), metadata.currentSchemaId());
    if (isNewer && !Objects.equals(current.schemaId(), then.schema())) {
      throw new JoistException(
          "another engine moved the table across a change of its columns and then wrote to it, so neither schema reads all its values; save the new rows, and undo them with "
              + Option.either("joist table rollback --snapshot ", "IcebergTable.rollback to ")
              + table.ledger().lastSnapshot().map(String::valueOf).orElse("ID"));
    }
    return new Rollback(table, current.snapshotId(), Optional.of(then));
  }

  private static long reshapedAt(Map<String, String> properties) {
    return PropertyUtil.propertyAsLong(properties, JoistProperties.RESHAPED_AT, 0);
  }

  private boolean isMadeIn(TableMetadata table) {
    return table.currentSnapshot() != null
        && table.currentSnapshot().snapshotId() == snapshot
        && table.currentSchemaId() == schema
        && propertiesFor(table).equals(JoistProperties.properties(table));
  }

  private Map<String, String> propertiesFor(TableMetadata table) {
    Map<String, String> properties = JoistProperties.properties(table);
    settings.ifPresent(
        then -> {
          properties.keySet().removeAll(JoistProperties.OF_A_SNAPSHOT);
          // The property stays, so that a later move forward across the same change is noticed too.
          if (table.properties().containsKey(JoistProperties.RESHAPED_AT)) {
            properties.put(JoistProperties.RESHAPED_AT, "0");
          }
          properties.putAll(then.properties());
        });
    // Iceberg refuses any later change of properties while one names the metrics of a missing
    // column.
    String prefix = TableProperties.METRICS_MODE_COLUMN_CONF_PREFIX;
    Schema columns = requireNonNull(table.schemasById().get(schema));
    properties
        .keySet()
        .removeIf(
            key ->
                key.startsWith(prefix)
                    && columns.findField(key.substring(prefix.length())) == null);
    return properties;
  }
}
