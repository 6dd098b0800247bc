package dev.joist.iceberg.internal.load;

import dev.joist.converter.column.Node;
import dev.joist.converter.layout.Layout;
import dev.joist.converter.pipeline.ConversionOptions;
import dev.joist.converter.pipeline.ConverterSettings;
import dev.joist.converter.pipeline.Engine;
import dev.joist.core.source.Source;
import dev.joist.core.text.Words;
import dev.joist.iceberg.LoadSummary;
import dev.joist.iceberg.internal.commit.TableState;
import dev.joist.iceberg.internal.ledger.Backlog;
import dev.joist.iceberg.internal.ledger.LedgerRules;
import dev.joist.iceberg.internal.ledger.LedgerUpdate;
import dev.joist.iceberg.internal.ledger.LoadInput;
import dev.joist.iceberg.internal.schema.Columns;
import dev.joist.iceberg.internal.schema.IdentifierFields;
import dev.joist.iceberg.internal.schema.JoistProperties;
import dev.joist.iceberg.internal.schema.LastingOptions;
import dev.joist.iceberg.internal.schema.SchemaEvolution;
import dev.joist.iceberg.internal.schema.TableLayout;
import dev.joist.iceberg.internal.schema.WriteProperties;
import dev.joist.iceberg.internal.upsert.StoredRows;
import dev.joist.iceberg.settings.LoaderSettings;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.InputSettings;
import dev.joist.inference.scan.Reshaper;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.apache.iceberg.TableMetadata;

/**
 * The plan for loading an input into one version of a table: the files to read, and the options and
 * columns that apply. It is made before any record is parsed.
 *
 * @param columns the columns that the table has
 * @param options the converter's options, merged with the options that earlier loads stored in the
 *     table's properties
 * @param backlog the input files that the table has not loaded yet
 */
record LoadPlan(
    TableState table,
    Columns columns,
    ConversionOptions options,
    LastingOptions lasting,
    Backlog backlog,
    Feed feed,
    Engine engine) {
  /**
   * Plans a load by comparing its settings and input with one version of a table.
   *
   * @throws JoistException if the settings contradict the table
   */
  static LoadPlan of(LoaderSettings settings, Input input, LoadInput found, TableState table)
      throws IOException {
    ConverterSettings converter = settings.converter();
    ConversionOptions asked = converter.options();
    Engine engine = converter.engine();
    Reshaper recipes = InputSettings.of(converter.reshaped(input)).reshaper();
    TableMetadata metadata = table.metadata();
    if (metadata != null && metadata.properties().containsKey(JoistProperties.LEDGER_OF)) {
      throw new JoistException(
          settings.address()
              + " is the ledger of "
              + metadata.properties().get(JoistProperties.LEDGER_OF)
              + ", and takes no loads");
    }
    Columns columns = Columns.of(metadata);
    Layout layout = TableLayout.of(metadata, columns, asked.layout());
    LastingOptions lasting =
        LastingOptions.of(
            metadata,
            layout,
            asked.validator().times(),
            recipes.recipeHash(),
            settings.noRecipe(),
            settings.properties());
    Backlog backlog = new Backlog(found, table.ledger(), engine.storageOf(input));
    ConversionOptions options =
        new ConversionOptions(
            asked.validator(),
            layout,
            asked.rejectLimit(),
            WriteProperties.apply(
                settings.properties().over(metadata), asked.files(), converter.choseCodec()),
            new TableContract(columns.declared(), lasting.times(), backlog.changed()));
    List<Source> sources = engine.isDistributed() ? backlog.sources() : backlog.watchedSources();
    Feed feed = layout.markDeletions(new Feed(found.sources().with(sources), recipes));
    return new LoadPlan(table, columns, options, lasting, backlog, feed, engine);
  }

  boolean hasKey() {
    return !options.layout().primaryKey().isEmpty();
  }

  /**
   * Returns the Parquet column tree for rows that are written while the schema is still being
   * inferred.
   */
  Node draftColumns(Type.Struct soFar) {
    Node.Fields fields =
        table.metadata() != null
            ? columns.fields()
            : new Node.Fields(
                Map.of(),
                IdentifierFields.requiredFor(options.layout().primaryKey(), soFar),
                /* narrowDecimals= */ true,
                Map.of());
    return Node.of(soFar, fields);
  }

  SchemaEvolution evolutionTo(Type.Struct schema) {
    return new SchemaEvolution(table.metadata(), columns, schema, options, lasting);
  }

  /**
   * Records this load's input files in {@code update}, so that the table remembers them as loaded.
   * Returns {@code verdict}, the validation result, plus a warning if any input file duplicates the
   * contents of a loaded file.
   */
  Result enterFiles(Result verdict, LedgerUpdate update) throws IOException {
    List<Finding> repeated = LedgerRules.repeated(backlog.enterInto(update, engine));
    return verdict.withFindings(
        Stream.concat(verdict.findings().stream(), repeated.stream()).toList());
  }

  /**
   * Adds a {@link LoadSummary} and notes for the user to the result of a load that has added its
   * rows, or in a dry run would add them.
   */
  Result loaded(Result verdict, EvolvedTable evolved, OptionalLong snapshot) {
    long displaced = evolved.stored().map(StoredRows::displaced).orElse(0L);
    Result result =
        displaced == 0
            ? verdict
            : verdict.withNote(Words.count(displaced, "row") + " of the table replaced or deleted");
    return summarized(result, snapshot, backlog.size(), evolved.evolution().added());
  }

  /**
   * Adds a {@link LoadSummary} and notes for the user to the result of a load that has added no
   * file, because no file was new or the input failed validation.
   */
  Result notLoaded(Result verdict) {
    boolean allSetAside =
        table.metadata() == null && verdict.rejects() > 0 && verdict.fields().isEmpty();
    Result result = summarized(verdict, OptionalLong.empty(), 0, List.of());
    return allSetAside
        ? result.withNote(
            "a new table needs a record that is not set aside, to take its columns from")
        : result;
  }

  private Result summarized(
      Result result, OptionalLong snapshot, int filesLoaded, List<FieldPath> added) {
    for (String note : lasting.notes()) {
      result = result.withNote(note);
    }
    return result.withSection(
        new LoadSummary(
            table.connection().name(), snapshot, filesLoaded, backlog.skipped(), added));
  }
}
