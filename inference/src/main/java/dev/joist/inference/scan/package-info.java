/**
 * Parses the input on worker threads, a chunk of about 1 MiB at a time, and merges what the threads
 * find in input order. Only Joist's own modules should use this package.
 */
@NullMarked
package dev.joist.inference.scan;

import org.jspecify.annotations.NullMarked;
