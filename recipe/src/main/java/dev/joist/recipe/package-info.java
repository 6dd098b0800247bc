/**
 * Reshapes JSON records before they are validated. Start at {@link dev.joist.recipe.Recipe}, or let
 * {@link dev.joist.recipe.Suggestion} generate a recipe for an input that fails validation.
 */
@NullMarked
package dev.joist.recipe;

import org.jspecify.annotations.NullMarked;
