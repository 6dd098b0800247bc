package dev.joist.inference.scan;

import static java.util.Objects.requireNonNullElse;

import dev.joist.core.Accessor;
import dev.joist.core.source.Selection;
import dev.joist.core.source.Syntax;
import dev.joist.core.text.Option;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an {@link Input} holds: the files that were named, and the recipes (scripts that transform
 * records) to apply to them.
 */
public record InputSettings(Selection selection, Reshaper reshaper) {
  public static final Accessor<Input, InputSettings> ACCESS = new Accessor<>();

  public static InputSettings of(Input input) {
    return ACCESS.settingsOf(input);
  }

  /**
   * Returns a new input that applies {@code next} to each record, after any recipes that this input
   * already has.
   */
  public Input reshapedBy(Reshaper next) {
    return ACCESS.create(new InputSettings(selection, reshaper.then(next)));
  }

  /**
   * Returns a syntax that takes the records from a path of each top-level object.
   *
   * @param key the field for each record's key, if the path ends in {@code *}; null for the default
   */
  public static Syntax withRecords(Syntax syntax, FieldPath path, @Nullable String key) {
    boolean isKeyed = !path.isRoot() && path.last() == FieldPath.Each.MAP_VALUE;
    FieldPath holder =
        isKeyed || (!path.isRoot() && path.last() == FieldPath.Each.ELEMENT) ? path.parent() : path;
    List<String> keys = new ArrayList<>();
    for (FieldPath.Step step : holder.steps()) {
      if (!(step instanceof FieldPath.Key name)) {
        throw new JoistException(
            Option.RECORDS + " takes a path of keys, which may end in *, not " + path);
      }
      keys.add(name.name());
    }
    if (key != null && !isKeyed) {
      throw new JoistException(
          Option.RECORDS_KEY + " needs " + Option.RECORDS + " with a path that ends in *");
    }
    return new Syntax(
        keys,
        holder.toString(),
        isKeyed ? requireNonNullElse(key, "key") : null,
        syntax.relaxed(),
        syntax.pathFields());
  }
}
