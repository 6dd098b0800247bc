package dev.joist.iceberg.internal.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.converter.expectation.Expectations;
import dev.joist.converter.key.Key;
import dev.joist.converter.key.Order;
import dev.joist.converter.layout.Layout;
import dev.joist.converter.pipeline.ConversionOptions;
import dev.joist.core.json.JsonDocument;
import dev.joist.core.json.JsonFile;
import dev.joist.core.source.Source;
import dev.joist.core.source.Sources;
import dev.joist.core.source.Syntax;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.text.Option;
import dev.joist.iceberg.internal.commit.TableState;
import dev.joist.iceberg.internal.read.TablePrinter;
import dev.joist.iceberg.internal.schema.RequestedProperties;
import dev.joist.iceberg.settings.LoaderSettings;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.inference.Type;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.Reshaper;
import dev.joist.inference.scan.SplitValue;
import dev.joist.inference.shape.Declared;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.iceberg.TableMetadata;

/**
 * The table in which a split load keeps what concerns all its parts. Its ledger says which files
 * are loaded for every table, and it has a row for each part. It is committed after the parts, so a
 * file counts as loaded only once all have it.
 */
public final class SplitLog {
  private static final String OWN_NAME = "joist_split";
  private static final FieldPath NAME = FieldPath.ROOT.key("name");

  /**
   * Stands for the snapshot of a table that was dropped, and that no remaining file has a row for.
   */
  static final long NO_TABLE = 0;

  private SplitLog() {}

  /** Throws if a table's name stands for all the tables of a split. */
  public static void checkNamesOneTable(LoaderSettings settings) {
    String name = settings.address().table();
    if (name.contains(SplitValue.PLACEHOLDER)) {
      throw new JoistException(
          name
              + " stands for all the tables of a load with "
              + Option.SPLIT_BY
              + "; put the name of one part in place of "
              + SplitValue.PLACEHOLDER);
    }
  }

  /**
   * Returns the settings that load the log of a split. They keep the user's recipes and rejects,
   * which belong to the whole input.
   */
  public static LoaderSettings settingsFor(LoaderSettings split) {
    Declared columns =
        Declared.NOTHING
            .with(NAME.steps(), Declared.leaf(Type.Scalar.STRING))
            .with(FieldPath.ROOT.key("field").steps(), Declared.leaf(Type.Scalar.STRING))
            .with(FieldPath.ROOT.key("value").steps(), Declared.leaf(Type.Scalar.STRING))
            .with(FieldPath.ROOT.key("is_string").steps(), Declared.leaf(Type.Scalar.BOOLEAN))
            .with(FieldPath.ROOT.key("snapshot").steps(), Declared.leaf(Type.Scalar.INT64));
    ConversionOptions asked = split.converter().options();
    // The order only satisfies --keep-going, which wants one with every key. Each row has the same
    // value there as the one that it replaces.
    Layout layout =
        new Layout(
            Layout.PLAIN.partitioning(),
            new Key(List.of(NAME), Key.Scope.PRIMARY),
            List.of(new Order(NAME, /* isDescending= */ false)),
            /* deleteWhen= */ null);
    return split
        .at(
            split.address().table().replace(SplitValue.PLACEHOLDER, OWN_NAME),
            new RequestedProperties(Map.of()))
        .with(
            split
                .converter()
                .unsplit()
                .with(
                    asked
                        .with(asked.validator().forOwnRows(columns))
                        .with(layout)
                        .with(Expectations.NONE)));
  }

  /** Returns for each part a snapshot of its table that has the rows of all the log's files. */
  static SortedMap<SplitValue, Long> read(TableState log, FieldPath field) throws IOException {
    SortedMap<SplitValue, Long> parts = new TreeMap<>();
    TableMetadata metadata = log.metadata();
    if (metadata == null) {
      return parts;
    }
    ByteSink lines = new ByteSink();
    TablePrinter.print(
        log.connection().view(metadata),
        OptionalLong.empty(),
        Set.of(),
        log.connection().io(),
        Long.MAX_VALUE,
        lines);

    for (String line : lines.toString().lines().toList()) {
      Map<String, Object> row =
          JsonFile.asObject(
                  JsonFile.parse(
                      log.connection().name(), line.getBytes(UTF_8), JoistException::new))
              .orElseThrow();
      if (!(row.get("value") instanceof String value
          && row.get("is_string") instanceof Boolean isString
          && row.get("snapshot") instanceof JsonFile.Numeral snapshot)) {
        throw new JoistException(
            log.connection().name()
                + " has other rows than those of a split load, which needs that name for itself");
      }
      if (!field.toString().equals(row.get("field"))) {
        throw new JoistException(
            Option.SPLIT_BY.givenAs(field)
                + " contradicts the tables, which are split by "
                + row.get("field"));
      }
      parts.put(new SplitValue(value, isString), snapshot.value().longValueExact());
    }
    return parts;
  }

  /** Returns the rows for some parts and their snapshots, as an input. */
  static Feed rowsOf(SortedMap<SplitValue, Long> parts, FieldPath field) {
    StringBuilder lines = new StringBuilder();
    parts.forEach(
        (value, snapshot) ->
            lines
                .append(
                    JsonDocument.printInLine(
                        JsonDocument.object(
                            "name",
                            value.name(),
                            "field",
                            field.toString(),
                            "value",
                            value.text(),
                            "is_string",
                            value.isString(),
                            "snapshot",
                            snapshot)))
                .append('\n'));
    return new Feed(
        Sources.of(
            parts.isEmpty()
                ? List.of()
                : List.of(new Source.OfBytes("the parts", lines.toString().getBytes(UTF_8))),
            Syntax.STRICT),
        Reshaper.NONE);
  }
}
