package dev.joist.iceberg.internal.catalog;

import org.apache.iceberg.BaseTransaction;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.Catalog;

/**
 * A table that is about to be created.
 *
 * @param operations their first commit, from no base, creates the table
 */
public record StagedTable(TableOperations operations, TableMetadata metadata) {
  static StagedTable by(Catalog.TableBuilder builder) {
    BaseTransaction creation = (BaseTransaction) builder.createTransaction();
    return new StagedTable(creation.underlyingOps(), creation.currentMetadata());
  }
}
