package dev.joist.iceberg;

import dev.joist.core.json.JsonDocument;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Result;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What a load did to its table, or in a dry run would do.
 *
 * @param table the table's name, with its namespace
 * @param snapshot the id of the snapshot that the load made; empty if it made none
 * @param filesLoaded how many files and streams were loaded
 * @param filesSkipped how many files were skipped because the table had already loaded them
 * @param filesLeftOut the names of the files that have an error, and that a load which keeps going
 *     did not load
 * @param columnsAdded the paths of the new columns. A new struct is listed without its fields.
 * @param columnsChanged the columns that got another type
 * @param bytesRewritten the size of the data files that were written again, for a change of type or
 *     a rebuild
 */
public record LoadSummary(
    String table,
    OptionalLong snapshot,
    int filesLoaded,
    int filesSkipped,
    List<String> filesLeftOut,
    List<FieldPath> columnsAdded,
    List<ColumnChange> columnsChanged,
    long bytesRewritten)
    implements Result.Section {
  /** Makes immutable copies of the lists. */
  public LoadSummary {
    filesLeftOut = List.copyOf(filesLeftOut);
    columnsAdded = List.copyOf(columnsAdded);
    columnsChanged = List.copyOf(columnsChanged);
  }

  /**
   * Returns the load summary in a result that a {@link Loader} returned.
   *
   * @throws IllegalArgumentException if the result is not that of a load
   */
  public static LoadSummary of(Result result) {
    return result
        .section(LoadSummary.class)
        .orElseThrow(() -> new IllegalArgumentException("the result is not that of a load"));
  }

  @Override
  public String key() {
    return "table";
  }

  @Override
  public Map<String, @Nullable Object> members() {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    members.put("name", table);
    members.put("snapshot", snapshot.isPresent() ? snapshot.getAsLong() : null);
    members.put("filesLoaded", filesLoaded);
    members.put("filesSkipped", filesSkipped);
    if (!filesLeftOut.isEmpty()) {
      members.put("filesLeftOut", filesLeftOut);
    }
    members.put("columnsAdded", columnsAdded.stream().map(FieldPath::toString).toList());
    members.put(
        "columnsChanged",
        columnsChanged.stream()
            .map(
                change ->
                    JsonDocument.object(
                        "path", change.path().toString(), "from", change.from(), "to", change.to()))
            .toList());
    if (bytesRewritten > 0) {
      members.put("bytesRewritten", bytesRewritten);
    }
    return members;
  }
}
