/** Expressions, which read like SQL: their grammar, operators and paths. */
@NullMarked
package dev.joist.recipe.internal.expression;

import org.jspecify.annotations.NullMarked;
