package dev.joist.iceberg.internal.ledger;

import dev.joist.core.source.Source;
import dev.joist.core.storage.StorageException;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/**
 * The sizes and checksums that identify the contents of a file.
 *
 * @param stored the size and checksum of the bytes in storage
 * @param text the size and checksum of the decompressed bytes; equal to {@code stored} if the file
 *     is not compressed
 */
public record Fingerprint(Part stored, Part text) implements Serializable {
  /** A byte count, and the CRC-32C and CRC-32 of those bytes in hexadecimal. */
  public record Part(long size, String digest) implements Serializable {}

  /** Reads a whole file, and returns its fingerprint. */
  public static Fingerprint of(Source file) throws IOException {
    Digest digest = new Digest(file, List.of());
    digest.read(file, Long.MAX_VALUE);
    return digest.whole().orElseThrow(() -> StorageException.changed(file.name()));
  }

  /** Returns the stored bytes' part, and the text's if that differs. */
  List<Part> parts() {
    return isCompressed() ? List.of(stored, text) : List.of(stored);
  }

  boolean isCompressed() {
    return !stored.equals(text);
  }
}
