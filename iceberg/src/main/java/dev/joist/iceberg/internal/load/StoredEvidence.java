package dev.joist.iceberg.internal.load;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.reader.RowSource;
import dev.joist.iceberg.internal.read.TableRows;
import dev.joist.iceberg.internal.retype.Misfit;
import dev.joist.iceberg.internal.schema.JoistProperties;
import dev.joist.inference.FieldPath;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.Reshaper;
import dev.joist.inference.scan.Scan;
import dev.joist.inference.scan.ScanOptions;
import dev.joist.inference.shape.Declared;
import dev.joist.shaded.org.apache.commons.io.function.IOFunction;
import dev.joist.validator.check.Check;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.iceberg.TableMetadata;

/**
 * Takes the evidence of some columns from their stored values, where the table's own may fall
 * short. It does not cover what other engines wrote.
 */
final class StoredEvidence {
  private StoredEvidence() {}

  /**
   * Carries out a plan. If a stored value does not fit a type that the evidence gave, plans once
   * more with the evidence of those values.
   */
  static <T> T run(LoadPlan plan, IOFunction<LoadPlan, T> load) throws IOException {
    Map<FieldPath, Declared> requested = plan.keepsRows() ? plan.requestedChanges() : Map.of();
    // The user names a map, but the type of its values is inferred.
    List<FieldPath> maps =
        requested.keySet().stream()
            .filter(path -> requireNonNull(requested.get(path)).form() == Declared.Form.MAP)
            .toList();
    LoadPlan informed = maps.isEmpty() ? plan : knowing(plan, maps);
    try {
      return load.apply(informed);
    } catch (Misfit first) {
      if (first.diff().changed().stream()
          .allMatch(change -> requested.containsKey(change.path()))) {
        throw first.worded();
      }
      try {
        return load.apply(knowing(informed, first.diff().replaced()));
      } catch (Misfit again) {
        throw again.worded();
      }
    }
  }

  private static LoadPlan knowing(LoadPlan plan, Collection<FieldPath> fields) throws IOException {
    TableMetadata table = requireNonNull(plan.table().metadata());
    Set<Integer> ids =
        fields.stream()
            .map(path -> plan.columns().id(path).orElseThrow())
            .collect(Collectors.toSet());
    Check check = plan.check();
    RowSource rows =
        new TableRows(
                plan.table().connection().view(table),
                ids,
                JoistProperties.jsonColumns(table),
                plan.table().connection().io())
            .all(check.threads());
    Evidence stored =
        Scan.all(new Feed(rows.asInput(), Reshaper.NONE), ScanOptions.DEFAULT, check.threads());
    return plan.with(
        plan.evidence().knowing(check.judge().typing().resolve(stored).history(), fields));
  }
}
