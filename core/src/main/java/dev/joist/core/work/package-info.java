/**
 * Runs tasks on a thread pool, and returns their results in the order in which they were queued.
 */
@NullMarked
package dev.joist.core.work;

import org.jspecify.annotations.NullMarked;
