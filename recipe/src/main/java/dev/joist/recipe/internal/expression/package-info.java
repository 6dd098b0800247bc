/** The SQL-like expressions of recipes: their parser, operators, functions and path references. */
@NullMarked
package dev.joist.recipe.internal.expression;

import org.jspecify.annotations.NullMarked;
