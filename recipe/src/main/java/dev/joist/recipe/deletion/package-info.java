/**
 * Evaluates the condition of {@code --delete-when}, which is written in the expression language of
 * recipes. This package is only for Joist's own modules.
 */
@NullMarked
package dev.joist.recipe.deletion;

import org.jspecify.annotations.NullMarked;
