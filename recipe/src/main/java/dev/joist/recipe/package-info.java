/**
 * Reshapes records that do not conform. Start at {@link dev.joist.recipe.Recipe}, or let {@link
 * dev.joist.recipe.Suggestion} write one.
 */
@NullMarked
package dev.joist.recipe;

import org.jspecify.annotations.NullMarked;
