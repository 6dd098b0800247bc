package dev.joist.spark.internal;

import dev.joist.inference.spi.scan.ScannedChunk;
import java.util.Iterator;

/**
 * The rows of one file to write. It never leaves the task that made it, and must be read to its end
 * before the task's next part is asked for.
 *
 * @param directory its partition's, from the top of the data set; empty if there are none
 */
public record Part(String directory, Iterator<ScannedChunk> chunks) {}
