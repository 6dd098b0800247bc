/** Writes a JSON Schema that accepts a given input. For Joist's own modules only. */
@NullMarked
package dev.joist.validator.schema;

import org.jspecify.annotations.NullMarked;
