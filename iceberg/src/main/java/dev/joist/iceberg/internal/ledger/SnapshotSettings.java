package dev.joist.iceberg.internal.ledger;

import dev.joist.iceberg.internal.schema.JoistProperties;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.iceberg.TableMetadata;

/**
 * How a table was set up once a commit to its {@link Ledger} was made. A rollback goes back to
 * this.
 *
 * @param schema the id of the table's schema
 * @param spec the id of its partition spec
 * @param properties those of {@link JoistProperties#OF_A_SNAPSHOT} that it had
 * @param deletionsAfter the deleted keys of the commits up to this number are forgotten
 * @param replacedWith a digest of the places of the files that last replaced all rows; empty if
 *     rows were loaded since
 */
public record SnapshotSettings(
    int schema,
    int spec,
    Map<String, String> properties,
    long deletionsAfter,
    String replacedWith) {
  static SnapshotSettings of(TableMetadata table, long deletionsAfter, String replacedWith) {
    Map<String, String> properties = new TreeMap<>(JoistProperties.properties(table));
    properties.keySet().retainAll(JoistProperties.OF_A_SNAPSHOT);
    return new SnapshotSettings(
        table.currentSchemaId(), table.defaultSpecId(), properties, deletionsAfter, replacedWith);
  }

  static SnapshotSettings of(LedgerLine line) {
    Map<String, String> properties = new TreeMap<>(line.values());
    properties.keySet().retainAll(JoistProperties.OF_A_SNAPSHOT);
    return new SnapshotSettings(
        (int) line.number("schema"),
        (int) line.number("spec"),
        properties,
        line.number("deletionsAfter"),
        line.text("replacedWith"));
  }

  String toJson() {
    List<Object> members =
        new ArrayList<>(
            List.of(
                "schema",
                schema,
                "spec",
                spec,
                "deletionsAfter",
                deletionsAfter,
                "replacedWith",
                replacedWith));
    properties.forEach((key, value) -> members.addAll(List.of(key, value)));
    return LedgerLine.print(members.toArray());
  }
}
