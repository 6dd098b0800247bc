package dev.joist.s3;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.ChecksumAlgorithm;
import software.amazon.awssdk.utils.Md5Utils;

/**
 * The checksum by which a store verifies a request's body, in Base64. Every other store takes MD5,
 * but a directory bucket refuses that, and gets CRC-32. The unused one is null.
 */
record BodyChecksum(@Nullable String md5, @Nullable String crc32) {
  static BodyChecksum of(Body body, S3Path path) throws IOException {
    if (!path.isInDirectoryBucket()) {
      return new BodyChecksum(Md5Utils.md5AsBase64(body.open()), null);
    }
    try (CheckedInputStream in = new CheckedInputStream(body.open(), new CRC32())) {
      in.transferTo(OutputStream.nullOutputStream());
      byte[] bigEndian =
          ByteBuffer.allocate(Integer.BYTES).putInt((int) in.getChecksum().getValue()).array();
      return new BodyChecksum(null, Base64.getEncoder().encodeToString(bigEndian));
    }
  }

  /** Returns the algorithm that a multipart upload must announce for its parts; null for MD5. */
  static @Nullable ChecksumAlgorithm algorithmFor(S3Path path) {
    return path.isInDirectoryBucket() ? ChecksumAlgorithm.CRC32 : null;
  }
}
