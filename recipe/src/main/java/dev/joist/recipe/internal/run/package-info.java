/** A compiled recipe, and the code that runs it over each batch of parsed records. */
@NullMarked
package dev.joist.recipe.internal.run;

import org.jspecify.annotations.NullMarked;
