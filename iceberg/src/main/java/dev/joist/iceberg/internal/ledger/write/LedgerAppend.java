package dev.joist.iceberg.internal.ledger.write;

import dev.joist.converter.column.Node;
import dev.joist.iceberg.internal.catalog.CatalogConnection;
import dev.joist.iceberg.internal.commit.CommitOutcomeUnknown;
import dev.joist.iceberg.internal.commit.Committer;
import dev.joist.iceberg.internal.commit.PinnedTransaction;
import dev.joist.iceberg.internal.commit.TableChange;
import dev.joist.iceberg.internal.commit.TableState;
import dev.joist.iceberg.internal.files.DataFileFactory;
import dev.joist.iceberg.internal.files.DataOutputs;
import dev.joist.iceberg.internal.files.NewFiles;
import dev.joist.iceberg.internal.ledger.LedgerAddition;
import dev.joist.iceberg.internal.ledger.LedgerCommit;
import dev.joist.iceberg.internal.ledger.index.DamagedLedger;
import dev.joist.iceberg.internal.ledger.index.LedgerTable;
import dev.joist.iceberg.internal.schema.JoistProperties;
import dev.joist.inference.JoistException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.UpdateProperties;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.util.PropertyUtil;

/**
 * The change to a ledger table that appends the rows of one attempt to commit. It returns that
 * commit.
 */
public final class LedgerAppend implements TableChange<LedgerCommit> {
  private final String ledgerUuid;
  private final Map<String, String> properties;
  private final NewFiles files;
  private final List<DataFile> written;
  private final LedgerCommit commit;

  private LedgerAppend(
      String ledgerUuid,
      Map<String, String> properties,
      NewFiles files,
      List<DataFile> written,
      LedgerCommit commit) {
    this.ledgerUuid = ledgerUuid;
    this.properties = properties;
    this.files = files;
    this.written = written;
    this.commit = commit;
  }

  /**
   * Stores an addition's rows in the table's ledger table, and names them in the table's own
   * transaction. They count only if that transaction is then committed.
   */
  public static void stage(LedgerAddition addition, PinnedTransaction attempt) throws IOException {
    CatalogConnection connection = LedgerTable.connectionOf(attempt.base().connection());
    Table table = attempt.transaction().table();
    Map<String, String> properties =
        propertiesFor(table.properties(), attempt.base().connection().name());
    LedgerCommit commit;
    try {
      commit =
          Committer.commit(
              () ->
                  readOrCreate(
                      connection, properties, LedgerTable.locationBeside(table.location())),
              ledger ->
                  plan(
                      addition,
                      new LedgerAddition.Versions(
                          attempt.base().metadata(), attempt.metadataSoFar()),
                      ledger,
                      properties));
    } catch (CommitOutcomeUnknown e) {
      // The table's own commit has not been tried, so the load has certainly failed.
      throw new IOException(e.getCause());
    }
    TableMetadata ledger =
        connection
            .find()
            .orElseThrow(() -> new DamagedLedger("the table " + connection.name() + " is gone"))
            .current();
    attempt
        .transaction()
        .updateProperties()
        .set(
            JoistProperties.LEDGER,
            LedgerAddition.property(table, connection.name(), ledger, commit))
        .commit();
  }

  @Override
  public boolean holdsOn(TableState later) {
    return later.metadata() != null && later.metadata().uuid().equals(ledgerUuid);
  }

  @Override
  public void stage(PinnedTransaction attempt) {
    Transaction transaction = attempt.transaction();
    if (!transaction.table().properties().entrySet().containsAll(properties.entrySet())) {
      UpdateProperties update = transaction.updateProperties();
      properties.forEach(update::set);
      update.commit();
    }
    AppendFiles append = transaction.newAppend();
    written.forEach(append::appendFile);
    append.commit();
  }

  @Override
  public void keepFiles(boolean keep) throws IOException {
    files.keep(keep);
  }

  @Override
  public LedgerCommit receipt() {
    return commit;
  }

  @Override
  public Optional<LedgerCommit> findIn(TableState ledger) throws IOException {
    return ledger.metadata() != null
            && LedgerAddition.has(ledger.metadata(), ledger.connection(), commit)
        ? Optional.of(commit)
        : Optional.empty();
  }

  @Override
  public void close() {
    files.close();
  }

  private static TableState readOrCreate(
      CatalogConnection connection, Map<String, String> properties, String location)
      throws IOException {
    TableState ledger;
    try {
      ledger = TableState.of(connection);
    } catch (NotFoundException e) {
      throw new JoistException(
          "the catalog has the ledger "
              + connection.name()
              + ", but its files are gone; if it is left from a dropped table, drop it too",
          e);
    }
    if (ledger.metadata() == null) {
      Map<String, String> initial = new HashMap<>(properties);
      initial.put(TableProperties.FORMAT_VERSION, "2");
      connection.create(LedgerTable.SCHEMA, initial, location);
      ledger = TableState.of(connection);
    }
    return ledger;
  }

  private static TableChange<LedgerCommit> plan(
      LedgerAddition addition,
      LedgerAddition.Versions versions,
      TableState state,
      Map<String, String> properties)
      throws IOException {
    CatalogConnection connection = state.connection();
    TableMetadata ledger = state.metadata();
    if (ledger == null || !ledger.properties().containsKey(JoistProperties.LEDGER_OF)) {
      throw new JoistException(
          "Joist needs the name "
              + connection.name()
              + " for the table's ledger, but another table has it; rename that table");
    }
    Table table = connection.view(ledger);
    NewFiles files = new NewFiles(connection.io(), table.locationProvider());
    try {
      DataFileFactory dataFiles =
          new DataFileFactory(
              PartitionSpec.builderFor(LedgerTable.SCHEMA).build(),
              MetricsConfig.forTable(table),
              Node.Fields.of(LedgerTable.COLUMNS));
      SortedRuns rows =
          new SortedRuns(new DataOutputs(files, dataFiles), LedgerTable.fileOptions(ledger));
      LedgerCommit commit = addition.writeRows(ledger, connection, versions, rows);
      return new LedgerAppend(ledger.uuid(), properties, files, rows.finish(), commit);
    } catch (IOException | RuntimeException e) {
      files.close();
      throw e;
    }
  }

  /**
   * Returns the ledger table's properties, which follow those of its table. Failed attempts and
   * compactions give a ledger more versions, so it keeps twice as many metadata files to reach back
   * as far.
   */
  private static Map<String, String> propertiesFor(Map<String, String> table, String name) {
    boolean deletesMetadata =
        PropertyUtil.propertyAsBoolean(
                table, TableProperties.METADATA_DELETE_AFTER_COMMIT_ENABLED, false)
            && PropertyUtil.propertyAsBoolean(
                table, TableProperties.GC_ENABLED, TableProperties.GC_ENABLED_DEFAULT);
    int versions =
        PropertyUtil.propertyAsInt(
            table,
            TableProperties.METADATA_PREVIOUS_VERSIONS_MAX,
            TableProperties.METADATA_PREVIOUS_VERSIONS_MAX_DEFAULT);
    return Map.of(
        JoistProperties.LEDGER_OF, name,
        TableProperties.PARQUET_COMPRESSION,
            table.getOrDefault(TableProperties.PARQUET_COMPRESSION, "snappy"),
        TableProperties.METADATA_DELETE_AFTER_COMMIT_ENABLED, Boolean.toString(deletesMetadata),
        TableProperties.METADATA_PREVIOUS_VERSIONS_MAX, Integer.toString(2 * versions),
        TableProperties.MANIFEST_MIN_MERGE_COUNT, "10");
  }
}
