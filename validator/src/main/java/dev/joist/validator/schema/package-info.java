/** Writes the contract that an input passes. For Joist's own modules. */
@NullMarked
package dev.joist.validator.schema;

import org.jspecify.annotations.NullMarked;
