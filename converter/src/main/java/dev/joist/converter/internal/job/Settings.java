package dev.joist.converter.internal.job;

import dev.joist.converter.Codec;
import dev.joist.validator.spi.Check;
import java.nio.file.Path;
import java.util.Optional;

/**
 * How to convert.
 *
 * @param rowGroupBytes how much input a row group covers, at least
 */
public record Settings(
    Check check, Codec codec, boolean overwrite, Optional<Path> rejects, long rowGroupBytes) {
  static final long ROW_GROUP_BYTES = 64 << 20;

  public static Settings of(Check check, Codec codec) {
    return new Settings(check, codec, false, Optional.empty(), ROW_GROUP_BYTES);
  }

  public Settings withOverwrite() {
    return new Settings(check, codec, true, rejects, rowGroupBytes);
  }

  public Settings withRejects(Optional<Path> rejects) {
    return new Settings(check, codec, overwrite, rejects, rowGroupBytes);
  }

  public Settings withRowGroupBytes(long rowGroupBytes) {
    return new Settings(check, codec, overwrite, rejects, rowGroupBytes);
  }
}
