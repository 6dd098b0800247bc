/**
 * Holds more entries than fit in memory, grouped by a hash, so that each group can be compared by
 * itself.
 */
@NullMarked
package dev.joist.converter.internal.spill;

import org.jspecify.annotations.NullMarked;
