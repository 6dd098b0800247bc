/**
 * The functions of expressions, by family. Each reads its own arguments, and returns its
 * expression.
 */
@NullMarked
package dev.joist.recipe.internal.function;

import org.jspecify.annotations.NullMarked;
