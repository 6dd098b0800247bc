package dev.joist.recipe.internal.step;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.inference.FieldPath;
import dev.joist.recipe.internal.value.Numeric;
import dev.joist.recipe.internal.value.ObjectValue;
import dev.joist.recipe.internal.value.StepFailure;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;
import java.util.Base64;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Deals with the placeholders that Debezium sends for a large value which an update has not
 * changed: PostgreSQL's TOAST, and SQL Server's {@code max} types. Storing one would overwrite the
 * real value.
 */
final class UnavailableValues {
  private static final String PLACEHOLDER = "__debezium_unavailable_value";
  private static final byte[] BYTES = PLACEHOLDER.getBytes(UTF_8);

  /** The placeholder as text, as binary data, as an hstore in JSON text, and as a UUID. */
  private static final Set<String> TEXTS =
      Set.of(
          PLACEHOLDER,
          Base64.getEncoder().encodeToString(BYTES),
          "{\"" + PLACEHOLDER + "\":\"" + PLACEHOLDER + "\"}",
          UUID.nameUUIDFromBytes(BYTES).toString());

  private UnavailableValues() {}

  /**
   * Returns a row with each placeholder replaced by the value that the row had before.
   *
   * @throws StepFailure if that value is not known
   */
  static ObjectValue filled(ObjectValue row, @Nullable Value before) {
    ObjectValue filled = row;
    for (int i = 0; i < row.size(); i++) {
      if (isPlaceholder(row.value(i))) {
        Value earlier = before == null ? null : before.get(row.key(i));
        // A null is never too large to send, so one in "before" also stands for a value that was
        // left out.
        if (earlier == null || earlier.isNull() || isPlaceholder(earlier)) {
          throw new StepFailure(
              "the value of "
                  + FieldPath.ROOT.key(row.key(i))
                  + " is unavailable, and the event's before lacks it too; in PostgreSQL, set REPLICA IDENTITY FULL",
              row.value(i));
        }
        filled = filled.withValue(i, earlier);
      }
    }
    return filled;
  }

  private static boolean isPlaceholder(Value value) {
    return switch (value.kind()) {
      case STRING -> TEXTS.contains(Values.text(value, "untag"));
      case OBJECT -> value.get(PLACEHOLDER) != null;
      case LIST -> isPlaceholder(Values.entries(value));
      case NULL, BOOLEAN, NUMBER -> false;
    };
  }

  /** A list of integers has the placeholder's bytes. Any other list has it as its one element. */
  private static boolean isPlaceholder(List<Value> elements) {
    return elements.size() == 1
        ? isPlaceholder(elements.get(0))
        : elements.size() == BYTES.length
            && IntStream.range(0, BYTES.length)
                .allMatch(
                    i ->
                        elements.get(i).open() instanceof Numeric number
                            && number.toLong().equals(OptionalLong.of(BYTES[i])));
  }
}
