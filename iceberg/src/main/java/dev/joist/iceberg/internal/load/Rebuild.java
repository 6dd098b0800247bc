package dev.joist.iceberg.internal.load;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.expectation.Expectations;
import dev.joist.converter.layout.Layout;
import dev.joist.converter.pipeline.ConversionOptions;
import dev.joist.converter.pipeline.Engine;
import dev.joist.converter.reader.RowSource;
import dev.joist.core.text.Option;
import dev.joist.core.text.Words;
import dev.joist.iceberg.internal.commit.TableState;
import dev.joist.iceberg.internal.evidence.TableEvidence;
import dev.joist.iceberg.internal.ledger.Backlog;
import dev.joist.iceberg.internal.ledger.Ledger;
import dev.joist.iceberg.internal.ledger.LedgerRules;
import dev.joist.iceberg.internal.ledger.LedgerUpdate;
import dev.joist.iceberg.internal.ledger.LoadInput;
import dev.joist.iceberg.internal.read.TableRows;
import dev.joist.iceberg.internal.schema.Columns;
import dev.joist.iceberg.internal.schema.JoistProperties;
import dev.joist.iceberg.internal.schema.LastingOptions;
import dev.joist.iceberg.internal.schema.TableLayout;
import dev.joist.iceberg.settings.LoaderSettings;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.Reshaper;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.History;
import dev.joist.validator.check.ValidatorSettings;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.util.PropertyUtil;

/**
 * A load whose input is the table's own rows, and replaces them. A column keeps its type unless the
 * recipe or a declared type changes it.
 */
final class Rebuild implements LoadPlan.Mode {
  private final TableState table;
  private final Columns columns;
  private final TableEvidence evidence;
  private final Reshaper recipe;
  private final Declared asked;
  private final Layout before;
  private final Layout after;
  private final Declared kept;

  private Rebuild(LoaderSettings settings, TableState table, TableMetadata metadata)
      throws IOException {
    ConversionOptions options = settings.converter().options();
    this.table = table;
    columns = Columns.of(metadata);
    evidence = LoadPlan.evidenceOf(table, columns);
    recipe = settings.converter().reshaper();
    asked = options.validator().declared();
    kept = kept(columns.declared(), FieldPath.ROOT);
    before = TableLayout.of(metadata, columns, Layout.PLAIN, settings.properties());
    after = TableLayout.rebuilt(before, options.layout(), kept);
  }

  static LoadPlan plan(LoaderSettings settings, TableState table) throws IOException {
    TableMetadata metadata = table.existing();
    LoadPlan.checkIsNoLedger(settings, metadata);
    Engine engine = settings.converter().engine();
    ValidatorSettings validator = settings.converter().options().validator();
    if (engine.isDistributed()) {
      throw new JoistException(
          "Joist rebuilds no table on Spark; run " + Option.REBUILD + " without Spark");
    }
    if (validator.declared().rescueColumn().isPresent()) {
      throw new JoistException("a rebuild takes no " + Option.RESCUE);
    }
    Rebuild rebuild = new Rebuild(settings, table, metadata);
    // The rebuild's recipe is for the stored rows, so the table goes on remembering that of its
    // loads.
    LastingOptions lasting =
        LastingOptions.of(
            metadata,
            rebuild.after,
            validator.times(),
            Optional.empty(),
            /* noRecipe= */ true,
            settings.properties());
    ConversionOptions options =
        new ConversionOptions(
            validator,
            rebuild.after,
            Expectations.NONE,
            /* rejectLimit= */ null,
            LoadPlan.fileOptions(settings, metadata),
            new TableContract(rebuild.kept, rebuild.casts(), lasting.times(), List.of()));
    RowSource rows =
        new TableRows(
                table.connection().view(metadata),
                Set.of(),
                JoistProperties.jsonColumns(metadata),
                table.connection().io())
            .all(validator.threads());
    return new LoadPlan(
        rebuild,
        table,
        rebuild.columns,
        TableEvidence.NONE,
        options,
        lasting,
        new Backlog(LoadInput.none(), Ledger.empty(), engine.storage()),
        new Feed(rows.asInput(), rebuild.recipe),
        engine);
  }

  /** Returns the size of the table's files. */
  long bytes() {
    Snapshot current = requireNonNull(table.metadata()).currentSnapshot();
    return current == null
        ? 0
        : PropertyUtil.propertyAsLong(current.summary(), SnapshotSummary.TOTAL_FILE_SIZE_PROP, 0);
  }

  /**
   * Completes the evidence of the rebuilt rows. A column that stays keeps its own, which also
   * covers nulls and replaced rows.
   */
  TableEvidence evidenceWith(TableEvidence ofRows) {
    return ofRows.keeping(evidence, this::destinationOf);
  }

  /**
   * Makes the deleted keys fit the new key and order, and returns a warning about those that
   * cannot.
   */
  List<Finding> enterDeletedKeys(Type.Struct schema, LedgerUpdate update) throws IOException {
    boolean hasSameFields =
        before.key().fields().equals(after.key().fields()) && before.order().equals(after.order());
    if (before.order().isEmpty()
        || (hasSameFields
            && before.keyAndOrder().stream()
                .allMatch(field -> destinationOf(field).equals(Optional.of(field))))) {
      return List.of();
    }
    update.forgetEarlierDeletions();
    DeletedKeys keys = new DeletedKeys(table.ledger(), before, columns.declared());
    Optional<Reshaper> steps = recipe.onlyFor(before.keyAndOrder()).filter(any -> hasSameFields);
    long lost = steps.isPresent() ? keys.convert(steps.get(), schema, update) : keys.count();
    return lost == 0
        ? List.of()
        : List.of(
            new Finding(
                    LedgerRules.FORGOTTEN_KEYS,
                    FieldPath.ROOT,
                    lost,
                    List.of(),
                    "the table forgets "
                        + Words.count(lost, "deleted key")
                        + (hasSameFields
                            ? " that the recipe cannot convert"
                            : ", since its key or order gets other fields"))
                .asWarning());
  }

  /**
   * Returns a history that gives each cast column the type of its cast, even if it has no value.
   */
  private History casts() {
    Map<FieldPath, History.Summary> paths = new LinkedHashMap<>();
    for (FieldPath path : columns.paths()) {
      if (columns.declared().at(path).form() == Declared.Form.LEAF) {
        recipe.castOf(path).ifPresent(type -> paths.put(path, History.Summary.ofCast(type)));
      }
    }
    return new History(paths);
  }

  /** Returns a warning if rows gave way to others with their key, and no order chose among them. */
  Optional<Finding> unorderedRows(Result verdict) {
    long replaced = verdict.rows().map(Result.Rows::replaced).orElse(0L);
    return replaced == 0 || !after.order().isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Finding(
                    LedgerRules.UNORDERED_ROWS,
                    FieldPath.ROOT,
                    replaced,
                    List.of(),
                    "the table loses "
                        + Words.count(replaced, "row")
                        + " with a repeated key, and the one that stays may not be the newest")
                .asWarning());
  }

  /** Returns the columns without the types that may change. Such a column keeps only its place. */
  private Declared kept(Declared column, FieldPath path) {
    Map<String, Declared> members = new LinkedHashMap<>();
    for (FieldPath.Step step : column.stepsDown()) {
      FieldPath inner = path.then(step);
      FieldPath.Step last = destinationOf(inner).map(FieldPath::last).orElse(step);
      String name = last instanceof FieldPath.Key key ? key.name() : Declared.ENTRY;
      if (destinationOf(inner).isPresent()) {
        members.put(name, kept(column.child(step), inner));
      } else {
        members.putIfAbsent(name, Declared.NOTHING.and(Declared.Flag.PLACED));
      }
    }
    return column
        .withMembers(members)
        .requiringOnly(name -> requireNonNull(members.get(name)).form() != Declared.Form.NOTHING);
  }

  private Optional<FieldPath> destinationOf(FieldPath path) {
    return recipe
        .destinationOf(path)
        .filter(
            to ->
                Stream.concat(to.ancestors().stream(), Stream.of(to))
                    .noneMatch(field -> asked.at(field).has(Declared.Flag.REQUESTED)));
  }
}
