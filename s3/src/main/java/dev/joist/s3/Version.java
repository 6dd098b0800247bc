package dev.joist.s3;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/** An object as it was at one moment. */
record Version(long size, String etag) {
  /** Stores differ in whether they put quotes around an ETag. */
  Version {
    etag = etag.replace("\"", "");
  }

  static Version of(long size, @Nullable String etag) {
    return new Version(size, requireNonNullElse(etag, ""));
  }
}
