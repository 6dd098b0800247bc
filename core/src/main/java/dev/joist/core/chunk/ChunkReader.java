package dev.joist.core.chunk;

import dev.joist.core.source.Source;
import dev.joist.core.work.Workers;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Hands out the {@link Chunk}s of some sources in order. Worker threads read, decompress and cut
 * several files at once, as far as a bound on memory allows. Where the cuts fall depends only on
 * the data and the chunk size. Only one thread may use an instance.
 */
public final class ChunkReader implements Closeable {
  private final List<Source> sources;
  private final Cutter.Settings settings;
  private final Workers workers;
  private final ReadAheadLimits limits;
  private final DecoderRoom decoderRoom;
  private final EarlyDownloads downloads;
  private final ChunkBuffers buffers;

  /** The groups that are being read, or whose chunks are being handed out. */
  private final Deque<Started> started = new ArrayDeque<>();

  private @Nullable Waiting waiting;
  private long bytesOfEndedGroups;

  /** A group that is being read, and its share of {@link ReadAheadLimits#bytes}. */
  private record Started(GroupReader reader, long memory) {}

  /** The first group that is not started. */
  private record Waiting(SourceGroup group, boolean isIndependent, long memory) {}

  public ChunkReader(List<Source> sources, Cutter.Settings settings, Workers workers) {
    this.sources = sources;
    this.settings = settings;
    this.workers = workers;
    limits = ReadAheadLimits.of(workers.count(), settings.chunkBytes());
    decoderRoom = DecoderRoom.of(limits.bytes());
    downloads = new EarlyDownloads(sources);
    buffers = new ChunkBuffers(settings.chunkBytes());
    waiting = groupAt(0);
  }

  /** Returns the next chunk, or null after the last. */
  public @Nullable Chunk next() throws IOException {
    Chunk chunk = null;
    readAhead();
    while (chunk == null && !started.isEmpty()) {
      chunk = started.getFirst().reader.next();
      if (chunk == null) {
        endGroup();
      }
      readAhead();
    }
    return chunk;
  }

  /** Stops reading a source, unless it is so small that it shares its chunks with others. */
  public void abandon(int source) throws IOException {
    SourceGroup group = started.isEmpty() ? null : started.getFirst().reader.group;
    if (group != null && group.from() == source && group.to() == source + 1) {
      endGroup();
    }
  }

  /**
   * Keeps a chunk's buffer for reuse. Call this only when nothing refers to the chunk any more. Any
   * thread may call this.
   */
  public void recycle(Chunk chunk) {
    buffers.recycle(chunk);
  }

  /** Returns how many bytes of the sources have been handed out, counted before decompression. */
  public long position() {
    return bytesOfEndedGroups + (started.isEmpty() ? 0 : started.getFirst().reader.position());
  }

  @Override
  public void close() throws IOException {
    if (waiting == null && started.isEmpty()) {
      return;
    }
    waiting = null;
    // No text of the later groups was handed out, so their failures do not matter.
    while (started.size() > 1) {
      IOUtils.closeQuietly(started.removeLast().reader);
    }
    try (downloads) {
      if (!started.isEmpty()) {
        endGroup();
      }
    } finally {
      for (Source source : sources) {
        source.release();
      }
    }
  }

  private void readAhead() {
    while (waiting != null && (started.isEmpty() || mayStartEarly(waiting))) {
      start(waiting);
    }
    for (Started group : started) {
      if (!isForWorkers(group.reader.group)) {
        continue;
      }
      if (group.reader.equals(started.getFirst().reader)) {
        // These chunks are being taken, so one task ahead keeps up.
        group.reader.readAhead(limits.chunksPerTask(), DecoderRoom.UNLIMITED);
      } else {
        group.reader.readAhead(group.memory / settings.chunkBytes(), decoderRoom);
      }
    }
  }

  private boolean mayStartEarly(Waiting next) {
    return isForWorkers(started.getFirst().reader.group)
        && next.isIndependent
        && started.size() <= limits.groups()
        && bytesAhead() + next.memory <= limits.bytes();
  }

  /** Returns the memory of the groups after the first. */
  private long bytesAhead() {
    long bytes = -started.getFirst().memory;
    for (Started group : started) {
      bytes += group.memory;
    }
    return bytes;
  }

  private boolean isForWorkers(SourceGroup group) {
    return workers.count() > 1 && group.isStored();
  }

  private void start(Waiting next) {
    SourceGroup group = next.group;
    Cutter cutter = new Cutter(group, settings, downloads, buffers);
    GroupReader reader =
        isForWorkers(group)
            ? new GroupReader(group, cutter, workers, limits.chunksPerTask())
            : new GroupReader(group, cutter, new Workers(1), /* chunksPerTask= */ 1);
    started.add(new Started(reader, next.memory));
    waiting = groupAt(group.to());
  }

  private void endGroup() throws IOException {
    try (GroupReader ended = started.remove().reader) {
      bytesOfEndedGroups += ended.position();
    }
  }

  private @Nullable Waiting groupAt(int source) {
    if (source == sources.size()) {
      return null;
    }
    SourceGroup group = SourceGroup.startingAt(source, sources, settings.chunkBytes());
    return new Waiting(group, group.isIndependent(), limits.shareOf(group, settings.chunkBytes()));
  }
}
