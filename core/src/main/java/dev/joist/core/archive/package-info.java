/**
 * Reads zip and tar archives as if they were directories. A member's name is never used as a path
 * to read or write on disk.
 */
@NullMarked
package dev.joist.core.archive;

import org.jspecify.annotations.NullMarked;
