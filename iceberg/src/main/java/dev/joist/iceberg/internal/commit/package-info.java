/**
 * Commits a change to a table exactly once, even with concurrent writers or lost catalog replies.
 */
@NullMarked
package dev.joist.iceberg.internal.commit;

import org.jspecify.annotations.NullMarked;
