/**
 * The immutable JSON values that recipe steps pass to each other. A value that no step looks into
 * stays undecoded on the tape, the parser's flat list of tokens. So the parts of a record that a
 * recipe drops are never decoded.
 */
@NullMarked
package dev.joist.recipe.internal.value;

import org.jspecify.annotations.NullMarked;
