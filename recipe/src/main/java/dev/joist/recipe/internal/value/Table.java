package dev.joist.recipe.internal.value;

import java.util.Map;
import java.util.Optional;

/**
 * A table for {@code lookup}.
 *
 * @param headerKey the first cell of a header that could really be the first row
 */
public record Table(String file, Map<String, Value> values, Optional<String> headerKey) {}
