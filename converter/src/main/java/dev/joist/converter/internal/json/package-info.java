/** Prints column batches as JSON text. */
@NullMarked
package dev.joist.converter.internal.json;

import org.jspecify.annotations.NullMarked;
