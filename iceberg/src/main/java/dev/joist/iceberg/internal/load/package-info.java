/**
 * Runs a load from start to end: planning, writing files, committing, and table maintenance. Also
 * holds the polling loop of {@code --follow}.
 */
@NullMarked
package dev.joist.iceberg.internal.load;

import org.jspecify.annotations.NullMarked;
