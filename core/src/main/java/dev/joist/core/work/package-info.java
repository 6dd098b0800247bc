/** Runs tasks on the threads of one run, and hands back their results in order. */
@NullMarked
package dev.joist.core.work;

import org.jspecify.annotations.NullMarked;
