package dev.joist.recipe.internal.step;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Kind;
import dev.joist.recipe.internal.run.Context;
import dev.joist.recipe.internal.value.ListValue;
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
 * The way to a field of a {@code flattenSpec}.
 *
 * @param steps each a key, an index that counts from 0 or back from -1, or {@link #EVERY}
 * @param keys the keys that it starts with, which for most selectors are all of it
 */
record Selector(List<Object> steps, boolean many, List<String> keys) {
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

  private Selector(List<Object> steps) {
    this(
        steps,
        steps.contains(EVERY),
        steps.stream().takeWhile(String.class::isInstance).map(String.class::cast).toList());
  }

  static Optional<Selector> ofKeys(List<Object> keys) {
    return keys.isEmpty() || !keys.stream().allMatch(String.class::isInstance)
        ? Optional.empty()
        : Optional.of(new Selector(keys));
  }

  static Optional<Selector> ofJsonPath(String path) {
    return parse(
        JSON_PATH, path.strip().startsWith("$") ? path.strip().substring(1) : "." + path.strip());
  }

  static Optional<Selector> ofJq(String filter) {
    return filter.strip().startsWith(".") ? parse(JQ, filter.strip()) : Optional.empty();
  }

  /** Returns the value; with a wildcard, a list of all the values; or null if there is none. */
  @Nullable Value select(Value row, Context context) {
    Value value = context.find(row, keys);
    int depth = keys.size();
    for (;
        value != null && depth < steps.size() && !(many && steps.get(depth).equals(EVERY));
        depth++) {
      value = child(value, steps.get(depth));
    }
    if (value == null || value.isNull() || !many) {
      return value == null || value.isNull() ? null : value;
    }
    List<Value> found = List.of(value);
    for (Object step : steps.subList(depth, steps.size())) {
      found =
          found.stream()
              .flatMap(
                  parent ->
                      step.equals(EVERY)
                          ? Values.entries(parent).stream()
                          : Stream.ofNullable(child(parent, step)))
              .toList();
    }
    return new ListValue(found);
  }

  private static @Nullable Value child(Value parent, Object step) {
    if (!(step instanceof Integer index)) {
      return parent.get((String) step);
    }
    List<Value> elements = parent.kind() == Kind.LIST ? Values.entries(parent) : List.of();
    int position = index < 0 ? elements.size() + index : index;
    return position >= 0 && position < elements.size() ? elements.get(position) : null;
  }

  private static Optional<Selector> parse(Pattern step, String text) {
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
    return steps.isEmpty() ? Optional.empty() : Optional.of(new Selector(steps));
  }
}
