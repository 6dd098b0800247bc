package dev.joist.converter.internal.job;

import dev.joist.converter.Codec;
import dev.joist.validator.spi.Check;

/**
 * How to convert.
 *
 * @param rowGroupBytes how much input a row group covers, at least
 */
public record Settings(Check check, Codec codec, boolean overwrite, long rowGroupBytes) {
  public static final long ROW_GROUP_BYTES = 64 << 20;
}
