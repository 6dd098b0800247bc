/** Reads zip and tar archives as directories. The name of a member is never a path. */
@NullMarked
package dev.joist.core.archive;

import org.jspecify.annotations.NullMarked;
