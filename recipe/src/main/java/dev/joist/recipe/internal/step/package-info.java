/** One step a file: its syntax, and what it does to a row. */
@NullMarked
package dev.joist.recipe.internal.step;

import org.jspecify.annotations.NullMarked;
