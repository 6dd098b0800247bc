/** One rule a file: what it detects, its message, its remedy and its examples. */
@NullMarked
package dev.joist.inference.internal.rules;

import org.jspecify.annotations.NullMarked;
