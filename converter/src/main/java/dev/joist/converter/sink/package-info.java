/**
 * The destinations of a conversion's files. The files stay hidden until a commit makes them all
 * visible.
 */
@NullMarked
package dev.joist.converter.sink;

import org.jspecify.annotations.NullMarked;
