package dev.joist.iceberg.internal.ledger.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.converter.column.Batch;
import dev.joist.converter.column.LeafValue;
import dev.joist.converter.column.Node;
import dev.joist.converter.parquet.FileOptions;
import dev.joist.converter.reader.BatchReader;
import dev.joist.converter.reader.ParquetReader;
import dev.joist.converter.reader.Projection;
import dev.joist.converter.reader.RowFilter;
import dev.joist.core.tape.Bytes;
import dev.joist.iceberg.internal.catalog.CatalogConnection;
import dev.joist.iceberg.internal.read.ColumnTrees;
import dev.joist.iceberg.internal.read.DataFileReader;
import dev.joist.iceberg.internal.read.DeletedRows;
import dev.joist.iceberg.internal.read.LiveRows;
import dev.joist.iceberg.internal.schema.WriteProperties;
import dev.joist.inference.JoistException;
import dev.joist.shaded.org.apache.parquet.format.CompressionCodec;
import dev.joist.shaded.org.apache.parquet.format.Statistics;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.LocationUtil;

/**
 * One version of the Iceberg table that stores another table's ledger. It lies beside that table in
 * the catalog, so every engine's maintenance spares its files.
 *
 * <p>Joist writes each file sorted by lookup, in small row groups. A query reads only the row
 * groups whose bounds can match. Another engine may rewrite the files in any order, which only
 * slows queries.
 */
public final class LedgerTable implements LedgerRows {
  public static final String LOOKUP = "lookup";

  public static final Schema SCHEMA =
      new Schema(
          Types.NestedField.required(1, LOOKUP, Types.StringType.get()),
          Types.NestedField.required(2, "commit_number", Types.LongType.get()),
          Types.NestedField.required(3, "attempt", Types.StringType.get()),
          Types.NestedField.required(4, "details", Types.StringType.get()));

  /** The columns, in the order of the components of {@link LedgerRow}. */
  public static final Node COLUMNS = ColumnTrees.of(SCHEMA, Set.of());

  private static final String SUFFIX = "_joist_ledger";

  /** About a thousand rows. Smaller groups make a query read less, and the footer longer. */
  private static final long ROW_GROUP_BYTES = 1 << 18;

  private final TableMetadata metadata;
  private final List<RowGroup> rowGroups = new ArrayList<>();

  /** A row group of a file, with the bounds of its lookups and its highest commit number. */
  @SuppressWarnings("ArrayRecordComponent") // Row groups are never compared with equals.
  private record RowGroup(
      ParquetReader file,
      BitSet deleted,
      int index,
      byte[] least,
      byte[] greatest,
      long highestCommit) {}

  /** Reads the footers of the table's files. */
  public LedgerTable(TableMetadata metadata, CatalogConnection connection) throws IOException {
    this.metadata = metadata;
    Table table = connection.view(metadata);
    DeletedRows deletes = new DeletedRows(table, connection.io());
    try {
      for (FileScanTask task : LiveRows.plan(table.newScan())) {
        addRowGroups(DataFileReader.open(task.file(), connection.io()), deletes.of(task));
      }
    } catch (JoistException | NotFoundException e) {
      throw damaged(e);
    }
    // With the newest rows first, a taker soon knows which old ones it does not want.
    rowGroups.sort(Comparator.comparingLong(RowGroup::highestCommit).reversed());
  }

  /** Returns the connection to the ledger table that is named after a table. It need not exist. */
  public static CatalogConnection connectionOf(CatalogConnection table) {
    return table.to(table.name() + SUFFIX);
  }

  /** Returns where a table's ledger table goes if the catalog chooses no location. */
  public static String locationBeside(String tableLocation) {
    return LocationUtil.stripTrailingSlash(tableLocation) + SUFFIX;
  }

  public static FileOptions fileOptions(TableMetadata ledger) {
    FileOptions usual =
        WriteProperties.apply(
            ledger.properties(), FileOptions.of(CompressionCodec.SNAPPY), /* choseCodec= */ false);
    return new FileOptions(usual.codec(), ROW_GROUP_BYTES, usual.fileBytes());
  }

  public TableMetadata metadata() {
    return metadata;
  }

  /** Returns the highest commit number that the footers show, or 0 if they show none. */
  public long highestCommit() {
    return rowGroups.stream()
        .mapToLong(RowGroup::highestCommit)
        .filter(number -> number < Long.MAX_VALUE)
        .max()
        .orElse(0);
  }

  @Override
  public void find(LedgerQuery query, Taker taker) throws IOException {
    Batch batch = new Batch(COLUMNS);
    for (RowGroup group : rowGroups) {
      if (query.mayMatch(group.least, group.greatest, group.highestCommit)
          && (!Arrays.equals(group.least, group.greatest)
              || taker.wants(new String(group.least, UTF_8), group.highestCommit))) {
        for (LedgerRow row : read(group, query, batch)) {
          taker.take(row);
        }
      }
    }
  }

  private void addRowGroups(ParquetReader file, BitSet deleted) {
    for (int index = 0; index < file.rowGroups(); index++) {
      Optional<Statistics> lookups = boundsOf(file, index, COLUMNS.children().get(0));
      long highestCommit =
          boundsOf(file, index, COLUMNS.children().get(1))
              .map(bounds -> Bytes.word(Arrays.copyOf(bounds.getMax_value(), Long.BYTES), 0))
              .orElse(Long.MAX_VALUE);
      rowGroups.add(
          new RowGroup(
              file,
              deleted,
              index,
              lookups.map(Statistics::getMin_value).orElse(new byte[0]),
              lookups.map(Statistics::getMax_value).orElse(new byte[] {(byte) 0xFF}),
              highestCommit));
    }
  }

  private static Optional<Statistics> boundsOf(ParquetReader file, int rowGroup, Node column) {
    return file.schema().children().stream()
        .filter(field -> field.fieldId().equals(column.fieldId()))
        .findFirst()
        .map(field -> file.chunk(rowGroup, field).getStatistics())
        .filter(bounds -> bounds.isSetMin_value() && bounds.isSetMax_value());
  }

  private static List<LedgerRow> read(RowGroup group, LedgerQuery query, Batch batch)
      throws IOException {
    List<LedgerRow> rows = new ArrayList<>();
    try {
      BatchReader reader =
          group.file.read(
              Projection.of(COLUMNS),
              RowFilter.without(group.deleted).inRowGroups(index -> index == group.index));
      while (reader.next(batch)) {
        addMatches(batch, query, rows);
      }
    } catch (JoistException | NotFoundException e) {
      throw damaged(e);
    }
    return rows;
  }

  /** No column can be null, so the values of each column line up with the rows. */
  private static void addMatches(Batch batch, LedgerQuery query, List<LedgerRow> rows) {
    LeafValue[] values =
        COLUMNS.children().stream()
            .map(column -> new LeafValue(column.type(), batch.bufferOf(column).values()))
            .toArray(LeafValue[]::new);
    for (int row = 0; row < batch.rows(); row++) {
      for (LeafValue value : values) {
        value.next();
      }
      if (query.matches(values[0], values[1].integer())) {
        rows.add(
            new LedgerRow(
                values[0].text(), values[1].integer(), values[2].text(), values[3].text()));
      }
    }
  }

  private static DamagedLedger damaged(RuntimeException cause) {
    return new DamagedLedger(String.valueOf(cause.getMessage()).replaceFirst("^cannot read ", ""));
  }
}
