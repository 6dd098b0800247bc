/**
 * The rule {@code assertion}: a condition, in the expression language of recipes, that each row
 * must meet.
 */
@NullMarked
package dev.joist.recipe.assertion;

import org.jspecify.annotations.NullMarked;
