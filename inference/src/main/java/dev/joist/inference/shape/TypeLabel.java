package dev.joist.inference.shape;

import dev.joist.inference.Type;

/**
 * A label that says which column type a parsed value should get. For example, a cast in a recipe (a
 * script that transforms records) labels its result with the target type. The label follows the
 * value if the recipe moves it to another field.
 */
public record TypeLabel(Type type) {}
