package dev.joist.iceberg;

import dev.joist.inference.FieldPath;

/**
 * A column that a load or a rebuild gave another type.
 *
 * @param from the old type's name, such as {@code int64} or {@code struct}
 * @param to the new type's name
 */
public record ColumnChange(FieldPath path, String from, String to) {}
