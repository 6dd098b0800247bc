/** Writes the recipe that makes an input pass, with the gentlest cure for each finding. */
@NullMarked
package dev.joist.recipe.internal.suggest;

import org.jspecify.annotations.NullMarked;
