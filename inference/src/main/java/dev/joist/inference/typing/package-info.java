/** Chooses one type for each path of a shape. For Joist's own modules. */
@NullMarked
package dev.joist.inference.typing;

import org.jspecify.annotations.NullMarked;
