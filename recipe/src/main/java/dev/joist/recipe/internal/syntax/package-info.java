/** Reads the text of a recipe, and says where it is wrong. */
@NullMarked
package dev.joist.recipe.internal.syntax;

import org.jspecify.annotations.NullMarked;
