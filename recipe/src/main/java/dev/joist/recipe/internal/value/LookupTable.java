package dev.joist.recipe.internal.value;

import java.util.Map;
import java.util.Optional;

/**
 * A table of keys and values for the recipe function {@code lookup}.
 *
 * @param headerKey the first cell of a CSV file's first row, which is read as a header; empty for a
 *     JSON table, or if the recipe names the columns. If a lookup asks for this key and finds
 *     nothing, the first row was probably data, so the error says that the header is missing.
 */
public record LookupTable(String file, Map<String, Value> values, Optional<String> headerKey) {}
