package dev.joist.iceberg.internal.ledger;

import java.util.Collection;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/**
 * A 64-bit checksum made of a CRC-32C and a CRC-32, which costs far less than a cryptographic hash.
 */
final class Checksum {
  private final CRC32C first = new CRC32C();
  private final CRC32 second = new CRC32();
  private final NavigableSet<Long> marks;
  private final Set<Fingerprint.Part> starts = new HashSet<>();
  private long size;

  /**
   * Creates a checksum that can also compare prefixes of its input, with {@link #startsWith}.
   * {@code marks} are the lengths of those prefixes, in bytes.
   */
  Checksum(Collection<Long> marks) {
    this.marks = new TreeSet<>(marks);
  }

  /**
   * Adds bytes that start at {@code position} in the file. Bytes that were added before are
   * skipped.
   */
  void add(long position, byte[] bytes, int at, int length) {
    while (size < position + length) {
      Long mark = marks.higher(size);
      int count = (int) (Math.min(position + length, mark == null ? Long.MAX_VALUE : mark) - size);
      int from = at + (int) (size - position);
      first.update(bytes, from, count);
      second.update(bytes, from, count);
      size += count;
      if (mark != null && size == mark) {
        starts.add(soFar());
      }
    }
  }

  Fingerprint.Part soFar() {
    return new Fingerprint.Part(
        size, HexFormat.of().toHexDigits(first.getValue() << Integer.SIZE | second.getValue()));
  }

  long size() {
    return size;
  }

  /**
   * Returns whether the bytes so far begin with a prefix of this size and checksum. The size must
   * be one of the byte counts given to the constructor.
   */
  boolean startsWith(Fingerprint.Part start) {
    return starts.contains(start);
  }
}
