package dev.joist.recipe.internal.step;

import dev.joist.core.Kind;
import dev.joist.inference.FieldPath;
import dev.joist.recipe.internal.run.Context;
import dev.joist.recipe.internal.value.Constant;
import dev.joist.recipe.internal.value.ListValue;
import dev.joist.recipe.internal.value.StepFailure;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The compiled JsonPath, jq expression or list of keys that selects one field of a Druid {@code
 * flattenSpec}.
 *
 * @param steps the parts of the path, from the row downward. Each is an object key, a list index
 *     that counts from 0 or back from -1, or the wildcard {@link #EVERY}. So {@code $.a.b[0]} has
 *     the steps "a", "b" and 0.
 * @param keys the steps before the first index or wildcard, here "a" and "b". Most selectors have
 *     no other steps.
 */
record Selector(List<Object> steps, Form form, List<String> keys, String text) {
  /** How the values that a selector finds are combined into the value of one output field. */
  enum Form {
    /** The selector has no wildcard, so it finds at most one value. */
    SINGLE,
    /** A JsonPath with a wildcard, which gives a list of the values that are present. */
    PATH_LIST,
    /**
     * A jq expression with a wildcard, which gives a stream of values. Druid silently keeps only
     * the first value. To avoid losing data, this class fails if there is more than one.
     */
    JQ_STREAM,
    /**
     * A jq expression in brackets, such as {@code [.a[].b]}, which gives a list with null for each
     * absent value.
     */
    JQ_LIST
  }

  private static final Object EVERY = FieldPath.Each.ELEMENT;
  private static final String BRACKETS = "\\[(?<index>-?\\d{1,9})]|\\[\"(?<quoted>[^\"\\\\]*+)\"]";
  private static final Pattern JSON_PATH =
      Pattern.compile(
          "\\.?(?:"
              + BRACKETS
              + "|\\['(?<other>[^'\\\\]*+)']|\\[\\*])|\\.\\*|\\.(?<name>[^.\\[\\]()*\\s]++)");
  private static final Pattern JQ =
      Pattern.compile(
          "\\.?(?:" + BRACKETS + "|\\[])|\\.\"(?<other>[^\"\\\\]*+)\"|\\.(?<name>[A-Za-z_]\\w*+)");

  private Selector(List<Object> steps, Form form, String text) {
    this(
        steps,
        steps.contains(EVERY) || form == Form.JQ_LIST ? form : Form.SINGLE,
        steps.stream().takeWhile(String.class::isInstance).map(String.class::cast).toList(),
        text);
  }

  static Optional<Selector> ofKeys(List<Object> keys) {
    return keys.isEmpty() || !keys.stream().allMatch(String.class::isInstance)
        ? Optional.empty()
        : Optional.of(new Selector(keys, Form.SINGLE, ""));
  }

  static Optional<Selector> ofJsonPath(String path) {
    return parse(
        JSON_PATH,
        path.strip().startsWith("$") ? path.strip().substring(1) : "." + path.strip(),
        Form.PATH_LIST);
  }

  static Optional<Selector> ofJq(String filter) {
    String text = filter.strip();
    boolean collects = text.startsWith("[") && text.endsWith("]");
    String path = collects ? text.substring(1, text.length() - 1).strip() : text;
    return path.startsWith(".")
        ? parse(JQ, path, collects ? Form.JQ_LIST : Form.JQ_STREAM)
        : Optional.empty();
  }

  /**
   * Returns the value, or list of values, that this selector finds in a row; null if it finds none.
   */
  @Nullable Value select(Value row, Context context) {
    Value value = context.find(row, keys);
    int depth = keys.size();
    for (; value != null && depth < steps.size() && !steps.get(depth).equals(EVERY); depth++) {
      value = child(value, steps.get(depth));
    }
    if (value == null || value.isNull() || form == Form.SINGLE) {
      return value == null || value.isNull() ? null : value;
    }
    List<Value> found = List.of(value);
    for (Object step : steps.subList(depth, steps.size())) {
      found = found.stream().flatMap(parent -> children(parent, step)).toList();
    }
    if (form != Form.JQ_STREAM) {
      return new ListValue(found);
    }
    if (found.size() > 1) {
      throw new StepFailure(
          "the jq expression "
              + text
              + " gives several values, of which Druid keeps only the first; ["
              + text
              + "] collects them",
          value);
    }
    return found.isEmpty() || found.get(0).isNull() ? null : found.get(0);
  }

  private Stream<Value> children(Value parent, Object step) {
    if (!step.equals(EVERY)) {
      Value child = child(parent, step);
      return Stream.ofNullable(child == null && form != Form.PATH_LIST ? Constant.NULL : child);
    }
    if (parent.kind() != Kind.LIST && parent.kind() != Kind.OBJECT && !parent.isNull()) {
      throw new StepFailure(
          "a wildcard meets "
              + parent.kind().phrase()
              + ", and would drop it; wrap makes a list of it",
          parent);
    }
    return Values.entries(parent).stream();
  }

  private static @Nullable Value child(Value parent, Object step) {
    if (!(step instanceof Integer index)) {
      return parent.get((String) step);
    }
    List<Value> elements = parent.kind() == Kind.LIST ? Values.entries(parent) : List.of();
    int position = index < 0 ? elements.size() + index : index;
    return position >= 0 && position < elements.size() ? elements.get(position) : null;
  }

  private static Optional<Selector> parse(Pattern step, String text, Form form) {
    List<Object> steps = new ArrayList<>();
    Matcher matcher = step.matcher(text);
    for (int at = 0; at < text.length(); at = matcher.end()) {
      if (!matcher.region(at, text.length()).lookingAt()) {
        return Optional.empty();
      }
      Optional<Object> key =
          Stream.of("name", "quoted", "other")
              .<Object>map(matcher::group)
              .filter(Objects::nonNull)
              .findFirst();
      steps.add(
          matcher.group("index") != null
              ? Integer.valueOf(matcher.group("index"))
              : key.orElse(EVERY));
    }
    return steps.isEmpty() ? Optional.empty() : Optional.of(new Selector(steps, form, text));
  }
}
