/**
 * Runs a conversion. The first pass checks the input and writes row groups under the schema known
 * so far; then whatever the final schema changed is made good, and the file is published.
 */
@NullMarked
package dev.joist.converter.internal.job;

import org.jspecify.annotations.NullMarked;
