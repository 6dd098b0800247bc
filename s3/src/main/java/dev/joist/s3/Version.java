package dev.joist.s3;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/**
 * Identifies the contents of an S3 object at one moment, by size and ETag. It is not an S3 version
 * ID.
 */
record Version(long size, String etag) {
  /**
   * Removes the quotes from the ETag, because some S3-compatible stores send it with quotes and
   * others without.
   */
  Version {
    etag = etag.replace("\"", "");
  }

  static Version of(long size, @Nullable String etag) {
    return new Version(size, requireNonNullElse(etag, ""));
  }
}
