package dev.joist.recipe.internal.value;

import java.util.Map;
import java.util.Optional;

/**
 * A table of keys and values for the recipe function {@code lookup}.
 *
 * @param headerKey the first cell of a CSV header, if the recipe names no columns. The file may
 *     lack a header, so a lookup that misses on this key is reported as a missing header.
 */
public record LookupTable(String file, Map<String, Value> values, Optional<String> headerKey) {}
