/**
 * Reads and prints small JSON documents, such as contracts (JSON Schemas) and reports, as maps and
 * lists. The records that Joist loads do not pass through this package; a separate parser handles
 * them.
 */
@NullMarked
package dev.joist.core.json;

import org.jspecify.annotations.NullMarked;
