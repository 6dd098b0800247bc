package dev.joist.iceberg.internal.schema;

import static java.util.stream.Collectors.joining;

import dev.joist.converter.key.Key;
import dev.joist.converter.key.Order;
import dev.joist.converter.layout.HiveLayout;
import dev.joist.converter.layout.Layout;
import dev.joist.converter.layout.Partition;
import dev.joist.core.text.Option;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.NarrowType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.SortField;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.transforms.UnknownTransform;
import org.jspecify.annotations.Nullable;

/**
 * Merges the partitions, primary key and {@code --order-by} column in a load's options with those
 * of the table, and refuses options that contradict the table.
 */
public final class TableLayout {
  private static final int LAST_KNOWN_VERSION = 3;

  private TableLayout() {}

  public static Layout of(
      @Nullable TableMetadata table, Columns columns, Layout asked, RequestedProperties requested) {
    List<Partition> partitions = ((HiveLayout) asked.partitioning()).levels();
    List<HiddenPartitions.Level> levels =
        partitions.stream().map(HiddenPartitions.Level::of).toList();
    if (table == null) {
      return asked.with(new HiddenPartitions(levels, partitions, Map.of()));
    }
    checkFormat(table);
    Optional<Key> remembered = keyOf(table, columns);
    Key key = remembered.orElse(asked.key());
    if (!asked.key().isEmpty()
        && !(key.scope() == asked.key().scope()
            && Set.copyOf(key.fields()).equals(Set.copyOf(asked.key().fields())))) {
      throw contradiction(
          spell(asked.key().option(), asked.key().fields()),
          key.isEmpty() ? "no " + asked.key().option() : spell(key.option(), key.fields()));
    }
    List<Order> order = orderOf(table, columns).orElse(asked.order());
    if (!asked.order().isEmpty() && !asked.order().equals(order)) {
      throw contradiction(
          spell(Option.ORDER_BY, asked.order()),
          order.isEmpty() ? "no " + Option.ORDER_BY : spell(Option.ORDER_BY, order));
    }
    Stream.concat(key.fields().stream(), order.stream().map(Order::field))
        .forEach(field -> checkCanCompare(field, columns.declared()));
    List<HiddenPartitions.Level> own = levels(table.spec(), columns);
    if (!levels.isEmpty() && !Set.copyOf(levels).equals(Set.copyOf(own))) {
      throw contradiction(
          spell(Option.PARTITION_BY, levels),
          own.isEmpty() ? "no " + Option.PARTITION_BY : spell(Option.PARTITION_BY, own));
    }
    return new Layout(
        new HiddenPartitions(own, List.of(), narrowTypes(own, columns.declared())),
        key,
        order,
        asked.deleteWhen() != null || key.isEmpty()
            ? asked.deleteWhen()
            : requested.over(table).get(JoistProperties.DELETE_WHEN));
  }

  /**
   * Returns the layout of a rebuilt table: what is asked for, and else what the table has. Its
   * stored rows are no change events, so none of them deletes a key.
   *
   * @param kept the columns whose types stay
   */
  public static Layout rebuilt(Layout stored, Layout asked, Declared kept) {
    List<Partition> partitions = ((HiveLayout) asked.partitioning()).levels();
    List<HiddenPartitions.Level> levels =
        partitions.isEmpty()
            ? ((HiddenPartitions) stored.partitioning()).levels()
            : partitions.stream().map(HiddenPartitions.Level::of).toList();
    Key key = asked.hasKey() ? asked.key() : stored.key();
    Layout layout =
        new Layout(
            new HiddenPartitions(levels, partitions, narrowTypes(levels, kept)),
            key.isOfParent() ? new Key(key.fields(), Key.Scope.STORED_PARENT) : key,
            asked.order().isEmpty() ? stored.order() : asked.order(),
            /* deleteWhen= */ null);
    layout.keyAndOrder().forEach(field -> checkCanCompare(field, kept));
    return layout;
  }

  /**
   * Returns the columns that the stored rows are keyed, ordered, partitioned or sorted by, and the
   * structs around them.
   */
  public static Set<FieldPath> arrangingColumns(
      TableMetadata table, Columns columns, Layout layout, FileIO io) {
    Stream<PartitionSpec> earlierSpecs =
        table.specs().size() == 1 || table.currentSnapshot() == null
            ? Stream.empty()
            : table.currentSnapshot().allManifests(io).stream()
                .filter(manifest -> manifest.hasAddedFiles() || manifest.hasExistingFiles())
                .map(manifest -> table.spec(manifest.partitionSpecId()));
    Stream<Integer> sources =
        Stream.concat(
            Stream.concat(Stream.of(table.spec()), earlierSpecs)
                .distinct()
                .flatMap(spec -> spec.fields().stream())
                .map(PartitionField::sourceId),
            table.sortOrder().fields().stream().map(SortField::sourceId));
    return Stream.concat(
            layout.keyAndOrder().stream(), sources.flatMap(id -> columns.path(id).stream()))
        .flatMap(path -> Stream.concat(Stream.of(path), path.ancestors().stream()))
        .collect(Collectors.toSet());
  }

  /** Returns a table's key, order and partitions, each by the name of its option. */
  public static Map<String, Object> describe(TableMetadata table, Columns columns) {
    Map<String, List<?>> options = new LinkedHashMap<>();
    Key key = keyOf(table, columns).orElse(Key.NONE);
    options.put("primary-key", key.identifying());
    if (key.isOfParent()) {
      options.put("parent-key", key.fields());
    }
    options.put("order-by", orderOf(table, columns).orElse(List.of()));
    options.put("partition-by", levels(table.spec(), columns));
    Map<String, Object> texts = new LinkedHashMap<>();
    options.forEach(
        (name, values) -> texts.put(name, values.stream().map(Object::toString).toList()));
    return texts;
  }

  public static boolean hasSecondBranch(TableMetadata table) {
    return table.refs().entrySet().stream()
        .anyMatch(
            ref -> ref.getValue().isBranch() && !ref.getKey().equals(SnapshotRef.MAIN_BRANCH));
  }

  private static Map<FieldPath, NarrowType> narrowTypes(
      List<HiddenPartitions.Level> levels, Declared columns) {
    Map<FieldPath, NarrowType> types = new HashMap<>();
    levels.forEach(
        level ->
            NarrowType.of(columns.at(level.field()))
                .ifPresent(type -> types.put(level.field(), type)));
    return types;
  }

  /**
   * Returns the field ids of the table's primary key. An empty list means that the table was loaded
   * without a key. An empty Optional means that the key is undecided: no load has recorded one, and
   * the schema has no identifier fields.
   */
  private static Optional<List<Integer>> keyOf(TableMetadata table) {
    Set<Integer> identifiers = table.schema().identifierFieldIds();
    Optional<List<Integer>> remembered =
        JoistProperties.ids(JoistProperties.properties(table), JoistProperties.PRIMARY_KEY);
    if (identifiers.isEmpty()
        || remembered.filter(ids -> Set.copyOf(ids).equals(identifiers)).isPresent()) {
      return remembered;
    }
    if (remembered.filter(ids -> !ids.isEmpty()).isPresent()) {
      throw new JoistException(
          "the table's identifier fields are not the "
              + Option.PRIMARY_KEY
              + " that it was loaded with");
    }
    return Optional.of(identifiers.stream().sorted().toList());
  }

  /** Throws if Joist cannot write files for a table. */
  public static void checkFormat(TableMetadata table) {
    if (table.formatVersion() < 2 || table.formatVersion() > LAST_KNOWN_VERSION) {
      throw new JoistException(
          "the table has format version "
              + table.formatVersion()
              + ", and Joist writes 2 and 3"
              + (table.formatVersion() < 2 ? "; set its property format-version to 2" : ""));
    }
    if (table.properties().containsKey(TableProperties.ENCRYPTION_TABLE_KEY)) {
      throw new JoistException("the table is encrypted, and Joist would write plain files");
    }
  }

  /**
   * Records are compared as JSON has them, which for these two types is not how rows store them.
   */
  private static void checkCanCompare(FieldPath field, Declared columns) {
    Declared column = columns.at(field);
    if (column.has(NarrowType.FLOAT) || column.has(NarrowType.BINARY)) {
      throw new JoistException(
          "the table's column "
              + field
              + " is of type "
              + column.label()
              + ", which cannot give rows their key or order");
    }
  }

  private static JoistException contradiction(String asked, String own) {
    return new JoistException(
        asked
            + " contradicts the table, which has "
            + own
            + "; "
            + Option.REBUILD
            + " changes that");
  }

  private static Optional<Key> keyOf(TableMetadata table, Columns columns) {
    boolean isOfParent =
        JoistProperties.marks(table.properties(), JoistProperties.PRIMARY_KEY)
            .contains(JoistProperties.PARENT);
    // Identifier fields that someone has given such a table say nothing about its parents.
    Optional<List<Integer>> ids =
        isOfParent
            ? JoistProperties.ids(JoistProperties.properties(table), JoistProperties.PRIMARY_KEY)
            : keyOf(table);
    return ids.map(
        known -> new Key(paths(known, columns), isOfParent ? Key.Scope.PARENT : Key.Scope.PRIMARY));
  }

  private static Optional<List<Order>> orderOf(TableMetadata table, Columns columns) {
    List<String> marks = JoistProperties.marks(table.properties(), JoistProperties.ORDER_BY);
    return JoistProperties.ids(JoistProperties.properties(table), JoistProperties.ORDER_BY)
        .map(ids -> paths(ids, columns))
        .map(
            fields ->
                IntStream.range(0, fields.size())
                    .mapToObj(i -> new Order(fields.get(i), marks.get(i).equals(Order.DESCENDING)))
                    .toList());
  }

  private static String spell(Option option, List<?> values) {
    return values.stream().map(option::givenAs).collect(joining(" "));
  }

  static List<HiddenPartitions.Level> levels(PartitionSpec spec, Columns columns) {
    List<HiddenPartitions.Level> levels = new ArrayList<>();
    for (PartitionField field : spec.fields()) {
      if (field.transform() instanceof UnknownTransform) {
        throw new JoistException(
            "the table is partitioned by " + field.transform() + ", which Joist does not know");
      }
      if (!field.transform().isVoid()) {
        levels.add(
            new HiddenPartitions.Level(
                paths(List.of(field.sourceId()), columns).get(0), field.transform().toString()));
      }
    }
    return levels;
  }

  private static List<FieldPath> paths(List<Integer> ids, Columns columns) {
    return ids.stream()
        .map(
            id ->
                columns
                    .path(id)
                    .orElseThrow(
                        () ->
                            new JoistException(
                                "the table has lost column "
                                    + id
                                    + ", which gave its rows their key or order; load into a new table")))
        .toList();
  }
}
