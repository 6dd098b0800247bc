package dev.joist.iceberg.internal.load;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.column.Node;
import dev.joist.converter.compare.ScannedRows;
import dev.joist.converter.compare.Workspace;
import dev.joist.converter.layout.Layout;
import dev.joist.converter.parquet.FileOptions;
import dev.joist.converter.pipeline.ConversionOptions;
import dev.joist.converter.pipeline.ConverterSettings;
import dev.joist.converter.pipeline.Engine;
import dev.joist.converter.pipeline.Verdict;
import dev.joist.core.source.Source;
import dev.joist.core.text.Option;
import dev.joist.iceberg.internal.commit.TableState;
import dev.joist.iceberg.internal.evidence.EvidenceFormat;
import dev.joist.iceberg.internal.evidence.TableEvidence;
import dev.joist.iceberg.internal.ledger.Backlog;
import dev.joist.iceberg.internal.ledger.Ledger;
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
import dev.joist.iceberg.settings.LoaderSettings;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.InputSettings;
import dev.joist.inference.scan.OnlyPart;
import dev.joist.inference.scan.Reshaper;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.typing.Site;
import dev.joist.validator.check.Check;
import dev.joist.validator.output.ColumnFlag;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * The plan for loading an input into one version of a table: the files to read, and the options and
 * columns that apply. It is made before any record is parsed.
 *
 * @param columns the columns that the table has
 * @param options the converter's options, merged with the options that earlier loads stored in the
 *     table's properties
 * @param evidence what the table remembers of its earlier loads
 * @param backlog the input files that the table has not loaded yet
 */
record LoadPlan(
    Mode mode,
    TableState table,
    Columns columns,
    TableEvidence evidence,
    ConversionOptions options,
    Check check,
    LastingOptions lasting,
    Backlog backlog,
    Feed feed,
    Engine engine) {
  /**
   * Creates a plan, and the check of its options. That throws if they contradict the table's
   * columns.
   */
  LoadPlan(
      Mode mode,
      TableState table,
      Columns columns,
      TableEvidence evidence,
      ConversionOptions options,
      LastingOptions lasting,
      Backlog backlog,
      Feed feed,
      Engine engine) {
    this(mode, table, columns, evidence, options, options.check(), lasting, backlog, feed, engine);
  }

  /** What becomes of the rows that the table has. */
  sealed interface Mode permits Appending, Replacing, Rebuild {}

  /** They stay, unless a record with their key replaces them. */
  record Appending() implements Mode {}

  /** The input's rows replace them. {@code digest} stands for the input's files. */
  record Replacing(String digest) implements Mode {}

  /**
   * Plans a load by comparing its settings and input with one version of a table.
   *
   * @throws JoistException if the settings contradict the table
   */
  static LoadPlan of(LoaderSettings settings, Input input, LoadInput found, TableState table)
      throws IOException {
    boolean replaces =
        settings.replace()
            && !table.ledger().hasBatch()
            && !found.ready().isEmpty()
            && !table.ledger().wasReplacedWith(found);
    Backlog backlog =
        new Backlog(
            found,
            replaces ? Ledger.empty() : table.ledger(),
            settings.converter().engine().storageOf(input));
    Feed records =
        new Feed(
            found.sources(), InputSettings.of(settings.converter().reshaped(input)).reshaper());
    return of(
        settings,
        replaces ? new Replacing(found.digestOfPlaces()) : new Appending(),
        records,
        backlog,
        table);
  }

  /** Plans to load a backlog. {@code records} has the input's syntax and recipes. */
  static LoadPlan of(
      LoaderSettings settings, Mode mode, Feed records, Backlog backlog, TableState table)
      throws IOException {
    ConverterSettings converter = settings.converter();
    ConversionOptions asked = converter.options();
    Engine engine = converter.engine();
    Reshaper recipes = records.reshaper();
    TableMetadata metadata = table.metadata();
    checkIsNoLedger(settings, metadata);
    Columns columns = Columns.of(metadata);
    Layout layout = TableLayout.of(metadata, columns, asked.layout(), settings.properties());
    if (settings.keepGoing() && layout.hasKey() && layout.order().isEmpty()) {
      throw new JoistException(
          Option.KEEP_GOING
              + " with a key needs "
              + Option.ORDER_BY.taking("FIELD")
              + ", or a file that is loaded late would replace newer rows"
              + (metadata == null ? "" : "; " + Option.REBUILD + " gives the table that field"));
    }
    // The recipe of a replay mends rejects, so the table goes on remembering that of its loads.
    boolean isReplay = metadata != null && records.sources().syntax().held() != null;
    LastingOptions lasting =
        LastingOptions.of(
            metadata,
            layout,
            asked.validator().times(),
            isReplay ? Optional.empty() : recipes.recipeHash(),
            settings.noRecipe() || (isReplay && recipes.recipeHash().isPresent()),
            settings.properties());
    TableEvidence evidence = evidenceOf(table, columns);
    Declared marked =
        metadata == null
            ? columns.declared()
            : evidence.mark(
                columns.declared(),
                TableLayout.arrangingColumns(metadata, columns, layout, table.connection().io()),
                TableLayout.hasSecondBranch(metadata));
    ConversionOptions options =
        new ConversionOptions(
            asked.validator(),
            layout,
            asked.expectations().started(),
            asked.rejectLimit(),
            fileOptions(settings, metadata),
            new TableContract(
                marked,
                evidence.history(),
                lasting.times(),
                converter.isOfPart() ? List.of() : backlog.changed()));
    List<Source> sources = engine.isDistributed() ? backlog.sources() : backlog.watchedSources();
    Feed feed = converter.rowsOf(new Feed(records.sources().with(sources), recipes), layout);
    return new LoadPlan(mode, table, columns, evidence, options, lasting, backlog, feed, engine);
  }

  static void checkIsNoLedger(LoaderSettings settings, @Nullable TableMetadata table) {
    if (table != null && table.properties().containsKey(JoistProperties.LEDGER_OF)) {
      throw new JoistException(
          settings.address()
              + " is the ledger of "
              + table.properties().get(JoistProperties.LEDGER_OF)
              + ", and takes no loads");
    }
  }

  static TableEvidence evidenceOf(TableState table, Columns columns) throws IOException {
    return table
        .ledger()
        .evidence()
        .map(json -> EvidenceFormat.parse(json, columns))
        .orElse(TableEvidence.NONE);
  }

  static FileOptions fileOptions(LoaderSettings settings, @Nullable TableMetadata table) {
    return WriteProperties.apply(
        settings.properties().over(table),
        settings.converter().options().files(),
        settings.converter().choseCodec());
  }

  /** Returns this plan with other evidence of the table's values. */
  LoadPlan with(TableEvidence other) {
    TableContract old = contract();
    return new LoadPlan(
        mode,
        table,
        columns,
        other,
        options.withTable(
            new TableContract(old.columns(), other.history(), old.times(), old.changedFiles())),
        lasting,
        backlog,
        feed,
        engine);
  }

  /**
   * Returns whether the plan is for one part of a split input. The load of the whole then reports
   * on the files, once for all parts.
   */
  boolean isOfPart() {
    return feed.reshaper() instanceof OnlyPart;
  }

  /**
   * Returns this plan with other rows to write. The files that it records as loaded stay the same.
   */
  LoadPlan writing(Feed rows) {
    return new LoadPlan(
        mode, table, columns, evidence, options, check, lasting, backlog, rows, engine);
  }

  TableContract contract() {
    return (TableContract) requireNonNull(options.table());
  }

  boolean keepsRows() {
    return mode instanceof Appending;
  }

  /** Returns the columns that the user asks to give another type, each with that type. */
  Map<FieldPath, Declared> requestedChanges() {
    Declared checked = declared();
    Map<FieldPath, Declared> requested = new HashMap<>();
    columns
        .paths()
        .forEach(
            path ->
                checked
                    .memberAt(path)
                    .filter(
                        field ->
                            field.has(Declared.Flag.REQUESTED) && !field.has(ColumnFlag.STORED))
                    .ifPresent(field -> requested.put(path, field)));
    return requested;
  }

  /** Throws unless the stored rows can be rewritten where this load runs. */
  void checkCanChangeTypes() {
    if (engine.isDistributed()) {
      throw new JoistException(
          "this load must change the type of a column, which Joist does not do on Spark; run it once with "
              + Option.either("joist load", "a Loader of this process")
              + ", without Spark");
    }
  }

  /** Records what the table must remember of this load, beside its files. */
  void enterState(Evidence batch, Columns evolved, LedgerUpdate update) {
    Site record = check.judge().typing().resolve(batch);
    TableEvidence next =
        evidence.after(record, contract().columns(), options.validator().declared());
    update.setEvidence(
        EvidenceFormat.print(
            mode instanceof Rebuild rebuild ? rebuild.evidenceWith(next) : next, evolved));
    if (mode instanceof Replacing replacing) {
      update.forgetEarlierDeletions();
      update.setReplacedWith(replacing.digest());
    } else if (backlog.size() > 0) {
      update.setReplacedWith("");
    }
  }

  boolean hasKey() {
    return options.layout().hasKey();
  }

  /**
   * Returns whether what this load writes, or its verdict, depends on the rows that the table has.
   */
  boolean dependsOnStoredRows() {
    return hasKey() || options.expectations().concernStoredRows();
  }

  /** Judges the table by the rules about its size and age, for a load that has no file to read. */
  Result judgeWithoutInput(Result soFar) throws IOException {
    if (!options.expectations().concernStoredRows()) {
      return soFar;
    }
    Workspace workspace = Workspace.of(check.threads());
    try (ScannedRows none = ScannedRows.of(feed, options.expectations().wanted(), workspace)) {
      return options
          .expecting(
              new Verdict(soFar, none.evidence()),
              check,
              none,
              KeptRows.of(this, Map.of()),
              workspace)
          .result();
    }
  }

  /**
   * Returns the Parquet column tree for rows that are written while the schema is still being
   * inferred.
   */
  Node draftColumns(Type.Struct soFar) {
    Node.Fields fields =
        table.metadata() != null
            ? columns.fieldsUnder(declared())
            : new Node.Fields(
                Map.of(),
                IdentifierFields.requiredFor(options.layout().key().identifying(), soFar),
                /* narrowDecimals= */ true,
                Map.of());
    return Node.of(soFar, fields);
  }

  SchemaEvolution evolutionTo(Type.Struct schema) {
    OwnRejects.checkAddsNoneOfTheirColumns(this, schema);
    SchemaEvolution evolution =
        new SchemaEvolution(
            table.metadata(),
            columns,
            schema,
            options,
            declared(),
            lasting,
            mode instanceof Rebuild);
    OwnRejects.checkAddsNothingThatTheRecipeDrops(this, evolution.diff().added());
    return evolution;
  }

  /**
   * Records this load's input files in {@code update}, so that the table remembers them as loaded.
   * Returns {@code verdict}, the validation result, plus a warning if any input file duplicates the
   * contents of a loaded file.
   */
  Result enterFiles(Result verdict, LedgerUpdate update) throws IOException {
    List<Finding> warnings =
        mode instanceof Rebuild rebuild
            ? Stream.concat(
                    rebuild.enterDeletedKeys(verdict.schema().orElseThrow(), update).stream(),
                    rebuild.unorderedRows(verdict).stream())
                .toList()
            : LedgerRules.repeated(backlog.enterInto(update, engine));
    return isOfPart() ? verdict : check.judge().add(verdict, warnings);
  }

  private Declared declared() {
    return check.scan().requirements().declared();
  }
}
