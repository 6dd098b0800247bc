package dev.joist.iceberg.internal.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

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
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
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
   * One part.
   *
   * @param snapshot a snapshot of its table that has the rows of all the log's files
   */
  record LoggedPart(SplitValue value, long snapshot) {}

  private SplitLog() {}

  /**
   * Returns the settings that load the log of a split. They keep the user's recipes and rejects,
   * which belong to the whole input.
   */
  public static LoaderSettings settingsFor(LoaderSettings split) {
    Declared columns =
        Declared.NOTHING
            .with(NAME.steps(), Declared.leaf(Type.Scalar.STRING))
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

  static List<LoggedPart> read(TableState log) throws IOException {
    TableMetadata metadata = log.metadata();
    if (metadata == null) {
      return List.of();
    }
    ByteSink lines = new ByteSink();
    TablePrinter.print(
        log.connection().view(metadata),
        OptionalLong.empty(),
        Set.of(),
        log.connection().io(),
        Long.MAX_VALUE,
        lines);
    List<LoggedPart> parts = new ArrayList<>();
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
      parts.add(new LoggedPart(new SplitValue(value, isString), snapshot.value().longValueExact()));
    }
    parts.sort(Comparator.comparing(LoggedPart::value));
    return parts;
  }

  /** Returns some parts as an input. */
  static Feed rowsOf(List<LoggedPart> parts) {
    String lines =
        parts.stream()
            .map(
                part ->
                    JsonDocument.printInLine(
                            JsonDocument.object(
                                "name",
                                part.value.name(),
                                "value",
                                part.value.text(),
                                "is_string",
                                part.value.isString(),
                                "snapshot",
                                part.snapshot))
                        + "\n")
            .collect(joining());
    return new Feed(
        Sources.of(
            parts.isEmpty()
                ? List.of()
                : List.of(new Source.OfBytes("the parts", lines.getBytes(UTF_8))),
            Syntax.STRICT),
        Reshaper.NONE);
  }
}
