package dev.joist.validator.internal.contract;

import dev.joist.inference.FieldPath;

/**
 * One difference between an old and a new contract (JSON Schemas).
 *
 * @param breaksBackward whether the new contract may refuse a record that the old contract accepts
 * @param breaksForward whether the old contract may refuse a record that the new contract accepts
 */
public record Difference(
    FieldPath path, boolean breaksBackward, boolean breaksForward, String description) {}
