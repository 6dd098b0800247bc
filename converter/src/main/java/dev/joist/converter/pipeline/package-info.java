/** Takes an input through the scan, keys and partitions, to the files of a sink. */
@NullMarked
package dev.joist.converter.pipeline;

import org.jspecify.annotations.NullMarked;
