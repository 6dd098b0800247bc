package dev.joist.validator.internal.contract;

import dev.joist.inference.FieldPath;

/** What the API hands out as a {@code Change}. */
public record Difference(FieldPath path, boolean breaking, String description) {}
