package dev.joist.converter.internal.job;

import dev.joist.converter.Codec;
import dev.joist.validator.spi.Check;

/**
 * How to convert.
 *
 * @param rowGroupBytes how much input a row group covers, at least
 */
public record Settings(Check check, Codec codec, boolean overwrite, long rowGroupBytes) {
  private static final long ROW_GROUP_BYTES = 64 << 20;

  public static Settings of(Check check, Codec codec) {
    return new Settings(check, codec, false, ROW_GROUP_BYTES);
  }

  public Settings withOverwrite() {
    return new Settings(check, codec, true, rowGroupBytes);
  }

  public Settings withRowGroupBytes(long rowGroupBytes) {
    return new Settings(check, codec, overwrite, rowGroupBytes);
  }
}
