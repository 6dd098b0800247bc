/** A compiled recipe, and how it runs over the records of a chunk. */
@NullMarked
package dev.joist.recipe.internal.run;

import org.jspecify.annotations.NullMarked;
