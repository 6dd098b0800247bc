/**
 * The values that steps pass on. They are immutable, and what no step looks into stays on the tape,
 * so the parts of a record that a recipe does not keep cost nothing.
 */
@NullMarked
package dev.joist.recipe.internal.value;

import org.jspecify.annotations.NullMarked;
