/**
 * Writes JSON input that passes its checks to Parquet. Start at {@link
 * dev.joist.converter.Converter}.
 */
@NullMarked
package dev.joist.converter;

import org.jspecify.annotations.NullMarked;
