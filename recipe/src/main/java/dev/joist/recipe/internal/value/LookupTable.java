package dev.joist.recipe.internal.value;

import java.util.Map;
import java.util.Optional;

/**
 * A table of keys and values for the recipe function {@code lookup}.
 *
 * @param headerKey the header of a CSV file's key column, kept to detect a file that has no header
 *     row. In such a file, the first row of data is mistaken for the header. So if a lookup fails
 *     for exactly this key, the error says that the header is missing. Empty for a JSON table, or
 *     if the recipe names the columns.
 */
public record LookupTable(String file, Map<String, Value> values, Optional<String> headerKey) {}
