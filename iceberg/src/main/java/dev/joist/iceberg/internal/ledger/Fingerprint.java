package dev.joist.iceberg.internal.ledger;

import dev.joist.core.source.Source;
import dev.joist.core.storage.StorageException;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/**
 * Tells the contents of one file from those of another.
 *
 * @param stored of its bytes as they lie in the storage
 * @param text of its bytes with any compression undone
 */
public record Fingerprint(Part stored, Part text) implements Serializable {
  /** The number of some bytes, and their CRC-32C and CRC-32 in hexadecimal. */
  public record Part(long size, String digest) implements Serializable {}

  /** Reads a whole file. */
  public static Fingerprint of(Source file) throws IOException {
    Digest digest = new Digest(file, List.of());
    digest.read(file, Long.MAX_VALUE);
    return digest.whole().orElseThrow(() -> StorageException.changed(file.name()));
  }

  boolean isCompressed() {
    return !stored.equals(text);
  }
}
