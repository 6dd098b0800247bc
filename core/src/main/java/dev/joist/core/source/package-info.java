/** Turns the names of an input into the list of its files. */
@NullMarked
package dev.joist.core.source;

import org.jspecify.annotations.NullMarked;
