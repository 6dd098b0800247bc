package dev.joist.validator.internal.contract;

import dev.joist.inference.FieldPath;

/** One difference between two contracts, and in which directions it can refuse a record. */
public record Difference(
    FieldPath path, boolean breaksBackward, boolean breaksForward, String description) {}
