/** Lends the language of recipes to {@code --delete-when}. For Joist's own modules. */
@NullMarked
package dev.joist.recipe.deletion;

import org.jspecify.annotations.NullMarked;
