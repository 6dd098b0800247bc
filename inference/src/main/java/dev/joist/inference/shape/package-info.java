/**
 * The statistics of a scan: what was seen at each path, and where. Their size grows with the number
 * of fields, not of records, and merging them is associative. Only Joist's own modules should use
 * this package.
 */
@NullMarked
package dev.joist.inference.shape;

import org.jspecify.annotations.NullMarked;
