package dev.joist.validator;

import dev.joist.inference.FieldPath;

/**
 * One difference between two contracts.
 *
 * @param breaking false only if the later contract surely accepts, as far as this change goes,
 *     every record that the earlier one does, and the column keeps its Parquet type
 */
public record Change(FieldPath path, boolean breaking, String description) {}
