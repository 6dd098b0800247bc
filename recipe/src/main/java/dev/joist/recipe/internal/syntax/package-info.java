/** Reads the tokens of a recipe, and reports syntax errors with their line and column. */
@NullMarked
package dev.joist.recipe.internal.syntax;

import org.jspecify.annotations.NullMarked;
