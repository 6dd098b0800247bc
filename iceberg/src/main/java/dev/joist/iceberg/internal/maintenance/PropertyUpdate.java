package dev.joist.iceberg.internal.maintenance;

import dev.joist.iceberg.internal.commit.PinnedTransaction;
import dev.joist.iceberg.internal.commit.TableChange;
import dev.joist.iceberg.internal.commit.TableState;
import dev.joist.iceberg.internal.schema.RequestedProperties;
import java.util.Optional;
import org.apache.iceberg.TableMetadata;

/** The table change that sets some properties, and does nothing else. */
public record PropertyUpdate(RequestedProperties properties, TableMetadata base)
    implements TableChange<Boolean> {
  /** Returns a change whose receipt says whether any property had to be set. */
  public static TableChange<Boolean> of(TableState table, RequestedProperties properties) {
    return table.metadata() == null || properties.missingFrom(table.metadata()).isEmpty()
        ? TableChange.none(false)
        : new PropertyUpdate(properties, table.metadata());
  }

  @Override
  public void stage(PinnedTransaction attempt) {
    RequestedProperties.stage(properties.missingFrom(base), attempt.transaction());
  }

  @Override
  public Boolean receipt() {
    return true;
  }

  @Override
  public Optional<Boolean> findIn(TableState table) {
    return Optional.of(true)
        .filter(found -> table.metadata() != null && of(table, properties).isEmpty());
  }
}
