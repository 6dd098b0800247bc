/**
 * The evidence: what was seen at each path, and where. Its size follows the number of fields, not
 * of records, and merging it is associative. For Joist's own modules.
 */
@NullMarked
package dev.joist.inference.shape;

import org.jspecify.annotations.NullMarked;
