package dev.joist.converter.reader;

import dev.joist.converter.column.Batch;
import dev.joist.converter.column.Form;
import dev.joist.converter.column.LeafType;
import dev.joist.converter.column.LevelReader;
import dev.joist.converter.column.Node;
import dev.joist.converter.column.PathStep;
import dev.joist.converter.internal.decode.UnreadableParquet;
import dev.joist.core.tape.ByteSink;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Matches the fields of a {@link Projection} with those of one file. */
final class ReadPlan {
  private final Projection projection;
  private final List<Source> sources = new ArrayList<>();
  private final Map<Node, ByteSink> constants = new LinkedHashMap<>();
  private final List<Node> required = new ArrayList<>();

  /** The fields from the top of the record down to the one that is being matched. */
  private final List<LevelReader.Step> path = new ArrayList<>();

  /** How many fields at the start of {@link #path} already have a source that fills them. */
  private int filled;

  /**
   * A stored column to read.
   *
   * @param into the leaf that gets the values; null if the column is read only to learn where a
   *     struct above it is null
   */
  record Source(StoredField stored, LevelReader levels, @Nullable Node into, Promotion promotion) {}

  ReadPlan(StoredField file, Projection projection) {
    this.projection = projection;
    matchChildren(projection.schema(), file);
  }

  Node schema() {
    return projection.schema();
  }

  List<Source> sources() {
    return sources;
  }

  /** Completes a batch that has the stored columns, with the fields that the file lacks. */
  void complete(Batch batch) {
    constants.forEach(batch::fillWith);
    for (Node field : required) {
      if (!batch.isComplete(field)) {
        throw new UnreadableParquet(
            "it has no value for the required field "
                + String.join(".", PathStep.names(field.path())));
      }
    }
  }

  private void matchChildren(Node node, StoredField stored) {
    Function<Node, @Nullable StoredField> counterpart =
        node.form() == Form.STRUCT
            ? membersOf(stored)
            : part -> stored.children().get(node.children().indexOf(part));
    for (Node child : node.children()) {
      StoredField match = counterpart.apply(child);
      if (match != null) {
        match(child, match);
      } else if (projection.constants().containsKey(child)) {
        constants.put(child, projection.constants().get(child));
      }
      if (child.level().repetition() == PathStep.Repetition.REQUIRED) {
        required.add(child);
      }
    }
  }

  private Function<Node, @Nullable StoredField> membersOf(StoredField struct) {
    Map<Integer, StoredField> byId = new HashMap<>();
    Map<String, StoredField> byName = new HashMap<>();
    for (StoredField member : struct.children()) {
      projection.idOf().apply(member).ifPresent(id -> byId.put(id, member));
      if (byName.put(member.name(), member) != null) {
        throw new UnreadableParquet("it has two fields called " + member.label());
      }
    }
    return field ->
        field.fieldId().isPresent()
            ? byId.get(field.fieldId().getAsInt())
            : byName.get(field.level().name());
  }

  private void match(Node node, StoredField stored) {
    if (stored.isVariant()) {
      throw new UnreadableParquet(
          "its column " + stored.label() + " is a variant, which Joist does not read");
    }
    LeafType type = stored.type();
    Optional<Promotion> promotion =
        type != null && node.form().isLeaf()
            ? Promotion.between(type, node.type())
            : Optional.of(Promotion.NONE).filter(none -> node.form() == stored.form());
    if (promotion.isEmpty()) {
      throw new UnreadableParquet(
          "its column "
              + stored.label()
              + " is "
              + describe(stored.form(), type)
              + ", which cannot be read as "
              + describe(node.form(), node.form().isLeaf() ? node.type() : null));
    }
    path.add(new LevelReader.Step(node, stored.definition(), stored.repetition()));
    matchChildren(node, stored);
    // Every leaf needs a source. So does a struct none of whose wanted fields the file has.
    if (filled < path.size()) {
      LevelReader levels = new LevelReader(List.copyOf(path), filled);
      sources.add(
          new Source(stored.firstLeaf(), levels, type != null ? node : null, promotion.get()));
    }
    path.remove(path.size() - 1);
    filled = path.size();
  }

  private static String describe(Form form, @Nullable LeafType type) {
    return type != null ? type.toString() : "a " + form.name().toLowerCase(Locale.ROOT);
  }
}
