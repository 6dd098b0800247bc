package dev.joist.iceberg.internal.ledger;

import java.util.Collection;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/** Two CRCs make a checksum of 64 bits, at a small part of the cost of a cryptographic hash. */
final class Checksum {
  private final CRC32C first = new CRC32C();
  private final CRC32 second = new CRC32();
  private final NavigableSet<Long> marks;
  private final Set<Fingerprint.Part> starts = new HashSet<>();
  private long size;

  /** Creates a checksum that also remembers what it was at each of some sizes. */
  Checksum(Collection<Long> marks) {
    this.marks = new TreeSet<>(marks);
  }

  /** Takes bytes that lie at a position of the file, but for those that it has taken before. */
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

  /** Returns whether the bytes start with some others, whose size must be one of the marks. */
  boolean startsWith(Fingerprint.Part start) {
    return starts.contains(start);
  }
}
