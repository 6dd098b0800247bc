package dev.joist.converter.internal.arrange;

import static java.util.Objects.requireNonNull;

import dev.joist.inference.spi.file.ScratchFile;
import dev.joist.inference.spi.tape.ByteSink;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Many streams of bytes that are written in any order and read back one at a time. They are held in
 * memory up to a bound, and beyond it in a single scratch file.
 */
final class Buckets<K> implements AutoCloseable {
  private static final int MOST_HELD = 32 << 20;

  private final Path neighbour;
  private final Map<K, Bucket> buckets = new LinkedHashMap<>();
  private @Nullable ScratchFile file;
  private long held;

  private record Range(long start, long end) {}

  private static final class Bucket {
    final List<Range> spilled = new ArrayList<>();
    ByteSink recent = new ByteSink();
    long size;
  }

  Buckets(Path neighbour) {
    this.neighbour = neighbour;
  }

  Set<K> keys() {
    return buckets.keySet();
  }

  long size(K key) {
    return requireNonNull(buckets.get(key)).size;
  }

  void append(K key, ByteSink bytes) {
    Bucket bucket = buckets.computeIfAbsent(key, absent -> new Bucket());
    bucket.recent.write(bytes.array(), 0, bytes.size());
    bucket.size += bytes.size();
    held += bytes.size();
    if (held > MOST_HELD) {
      spill();
    }
  }

  InputStream read(K key) {
    Bucket bucket = requireNonNull(buckets.get(key));
    List<InputStream> parts = new ArrayList<>();
    bucket.spilled.forEach(
        range -> parts.add(requireNonNull(file).read(range.start(), range.end())));
    parts.add(new ByteArrayInputStream(bucket.recent.array(), 0, bucket.recent.size()));
    return new SequenceInputStream(Collections.enumeration(parts));
  }

  @Override
  public void close() {
    if (file != null) {
      file.close();
    }
  }

  private void spill() {
    if (file == null) {
      file = new ScratchFile(neighbour);
    }
    for (Bucket bucket : buckets.values()) {
      if (bucket.recent.size() > 0) {
        bucket.spilled.add(new Range(file.size(), file.size() + bucket.recent.size()));
        file.append(bucket.recent.array(), 0, bucket.recent.size());
        bucket.recent = new ByteSink();
      }
    }
    held = 0;
  }
}
