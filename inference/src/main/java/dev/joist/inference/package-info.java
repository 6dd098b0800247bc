/**
 * Finds one type for each field of JSON input, from every record. Start at {@link
 * dev.joist.inference.Inference}. The values that every Joist call takes and returns live here too.
 */
@NullMarked
package dev.joist.inference;

import org.jspecify.annotations.NullMarked;
