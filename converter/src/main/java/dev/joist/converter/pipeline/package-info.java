/**
 * Runs a conversion: scans the input, applies the primary key and partitions, and writes the output
 * files.
 */
@NullMarked
package dev.joist.converter.pipeline;

import org.jspecify.annotations.NullMarked;
