/**
 * Finds one type for each field of JSON input, by reading every record. Start at {@link
 * dev.joist.inference.Inference}. This package also has the classes that all of Joist's modules
 * share, such as {@code Input} and {@code Result}.
 */
@NullMarked
package dev.joist.inference;

import org.jspecify.annotations.NullMarked;
