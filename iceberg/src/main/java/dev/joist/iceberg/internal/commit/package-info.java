/** Commits any change to a table exactly once, whoever else writes and whichever reply is lost. */
@NullMarked
package dev.joist.iceberg.internal.commit;

import org.jspecify.annotations.NullMarked;
