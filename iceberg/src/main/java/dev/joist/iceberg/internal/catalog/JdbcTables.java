package dev.joist.iceberg.internal.catalog;

import dev.joist.core.work.Interrupts;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.jdbc.JdbcClientPool;
import org.apache.iceberg.jdbc.UncheckedSQLException;

/**
 * Finds tables by location with a direct SQL query on a JDBC catalog's database. The catalog's API
 * could do so only by reading every table's metadata.
 */
final class JdbcTables {
  private static final String BY_LOCATION =
      "SELECT catalog_name, table_namespace, table_name, metadata_location FROM iceberg_tables WHERE metadata_location LIKE ?";

  private JdbcTables() {}

  /**
   * Returns the current metadata file of every table, except {@code own}, whose metadata lies in
   * the given directory.
   */
  static List<String> othersIn(
      String directory, TableIdentifier own, String catalog, JdbcClientPool database) {
    List<String> ownRow = List.of(catalog, own.namespace().toString(), own.name());
    try {
      return database.run(
          connection -> {
            List<String> files = new ArrayList<>();
            try (PreparedStatement query = connection.prepareStatement(BY_LOCATION)) {
              // The LIKE pattern may match too much, since the rows are checked exactly below. So a
              // % or _ in the directory needs no escaping. A backslash would act as LIKE's escape
              // character, so it is replaced by the wildcard _.
              query.setString(1, "%" + Locations.normalized(directory).replace('\\', '_') + "%");
              try (ResultSet rows = query.executeQuery()) {
                while (rows.next()) {
                  if (!List.of(rows.getString(1), rows.getString(2), rows.getString(3))
                          .equals(ownRow)
                      && Locations.isIn(rows.getString(4), directory)) {
                    files.add(rows.getString(4));
                  }
                }
              }
            }
            return files;
          });
    } catch (SQLException e) {
      throw new UncheckedSQLException(e, "cannot list the tables in %s", directory);
    } catch (InterruptedException e) {
      throw Interrupts.cancellation();
    }
  }
}
