package dev.joist.inference.shape;

import dev.joist.inference.Type;

/**
 * A note on one parsed value that gives the type its column should have, such as the target type of
 * a recipe's cast. The note stays with the value if a recipe moves it.
 */
public record TypeLabel(Type type) {}
