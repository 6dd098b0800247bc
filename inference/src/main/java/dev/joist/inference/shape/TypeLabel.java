package dev.joist.inference.shape;

import dev.joist.inference.Type;

/**
 * A note on one parsed value that gives the type its column should have, such as the target type of
 * a cast in a recipe (a script that transforms records). The note stays with the value if the
 * recipe moves the value to another field.
 */
public record TypeLabel(Type type) {}
