/** One report format a file. Each is a small function of a result, and keeps data as text. */
@NullMarked
package dev.joist.validator.internal.report;

import org.jspecify.annotations.NullMarked;
