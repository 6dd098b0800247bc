package dev.joist.recipe.internal.step;

import static java.util.Objects.requireNonNull;

import dev.joist.core.Kind;
import dev.joist.inference.FieldPath;
import dev.joist.recipe.internal.expression.PathReference;
import dev.joist.recipe.internal.run.Context;
import dev.joist.recipe.internal.run.RecipePath;
import dev.joist.recipe.internal.run.Step;
import dev.joist.recipe.internal.value.ObjectValue;
import dev.joist.recipe.internal.value.StepFailure;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The recipe step {@code untag debezium [PATH]}, which turns one of Debezium's <a
 * href="https://debezium.io/documentation/reference/stable/connectors/postgresql.html#postgresql-events">change
 * events</a> into its row.
 *
 * @param path where the event is; null if it is the whole record
 */
record ChangeEvent(@Nullable RecipePath path) implements Step {
  private static final String STEP = "untag debezium";
  private static final String DELETED = "__deleted";
  private static final String SOURCE = "__source";

  /** A tombstone, which follows each delete so that Kafka can forget the key, makes no row. */
  @Override
  public List<Value> apply(Value record, Context context) {
    Value event =
        path == null ? record : PathReference.follow(record, path.steps(), 0, path.steps().size());
    if (event == null) {
      return List.of(record);
    }
    boolean isWrapped = event.get("payload") != null && event.get("op") == null;
    Value payload = isWrapped ? requireNonNull(event.get("payload")) : event;
    if (payload.isNull()) {
      context.noteFiltered();
      return List.of();
    }
    Value row = rowOf(payload, isWrapped ? event.get("schema") : null);
    return List.of(path == null ? row : path.edit(record, held -> row));
  }

  @Override
  public @Nullable Value remainsOf(Value row) {
    return null;
  }

  @Override
  public boolean passesOverNulls() {
    return path == null;
  }

  @Override
  public FieldPath target() {
    return path == null ? FieldPath.ROOT : path.path();
  }

  private static Value rowOf(Value event, @Nullable Value schema) {
    String side = sideOf(event);
    Value image = event.get(side);
    if (image == null || image.kind() != Kind.OBJECT) {
      throw new StepFailure(
          "a change event has no object in "
              + side
              + (side.equals("before") ? ", so the table may have no replica identity" : ""),
          event);
    }
    ObjectValue row =
        UnavailableValues.filled(
            Values.object(image, STEP), side.equals("after") ? event.get("before") : null);
    for (String key : List.of(DELETED, SOURCE)) {
      if (row.get(key) != null) {
        throw new StepFailure(STEP + " would replace the column " + key, row.get(key));
      }
    }
    Value rowSchema = schema == null ? null : ConnectValues.fieldsOf(schema).get(side);
    ObjectValue typed =
        (rowSchema == null ? row : ConnectValues.struct(row, rowSchema))
            .with(DELETED, Value.of(side.equals("before")));
    Value source = event.get("source");
    // Every connector has fields in its source that are always null, and so would never get a type.
    return source == null || source.kind() != Kind.OBJECT
        ? typed
        : typed.with(SOURCE, Values.editEach(source, value -> value.isNull() ? null : value));
  }

  /** Returns the key under which an event has its row. */
  private static String sideOf(Value event) {
    Value op = event.get("op");
    return switch (op == null || op.kind() != Kind.STRING ? "" : Values.text(op, STEP)) {
      case "c", "r", "u" -> "after";
      case "d" -> "before";
      case "t" -> throw new StepFailure("the source table was truncated, which no row can say", op);
      case "m" -> throw new StepFailure("a message is no change of a row", op);
      default ->
          throw new StepFailure("a record is no change event: its op is not c, r, u or d", op);
    };
  }
}
