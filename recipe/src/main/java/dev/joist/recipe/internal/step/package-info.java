/**
 * The steps of the recipe language. Each step's file holds its syntax and what it does to a row.
 */
@NullMarked
package dev.joist.recipe.internal.step;

import org.jspecify.annotations.NullMarked;
