package dev.joist.recipe.internal.value;

import dev.joist.core.Kind;
import java.util.List;

/** A JSON array. */
public record ListValue(List<Value> elements) implements Value {
  @Override
  public Kind kind() {
    return Kind.LIST;
  }
}
