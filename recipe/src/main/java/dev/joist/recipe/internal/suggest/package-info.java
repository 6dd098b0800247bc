/**
 * Generates a recipe that makes an input pass validation. For each error, it picks the step that
 * changes the data least.
 */
@NullMarked
package dev.joist.recipe.internal.suggest;

import org.jspecify.annotations.NullMarked;
