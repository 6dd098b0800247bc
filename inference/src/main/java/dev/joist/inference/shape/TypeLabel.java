package dev.joist.inference.shape;

import dev.joist.inference.Type;

/** Labels a value on a tape with the type that its column is to have, wherever it ends up. */
public record TypeLabel(Type type) {}
