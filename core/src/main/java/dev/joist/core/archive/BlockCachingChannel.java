package dev.joist.core.archive;

import static java.util.Objects.requireNonNull;

import dev.joist.core.storage.PathInfo;
import dev.joist.core.storage.StorageException;
import dev.joist.core.storage.StoragePath;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A read-only, seekable channel over a local or remote file. The channel loads the file in blocks,
 * and throws a {@link StorageException} if a read fails.
 */
final class BlockCachingChannel implements SeekableByteChannel {
  private static final int BLOCK_BYTES = 1 << 16;

  /**
   * The block size for a remote file, 256 KiB. Latency dominates requests of this size, so a
   * smaller block would load no faster.
   */
  private static final int REMOTE_BLOCK_BYTES = 1 << 18;

  private final PathInfo file;
  private final int blockBytes;
  private final long mostBlocks;

  /** The cached blocks by their offsets in the file, from the least to the most recently used. */
  private final Map<Long, byte[]> blocks = new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);

  private long lastLoaded = -1;
  private long position;
  private boolean open = true;

  /** The open stream of the file, positioned just after the block that was loaded last. */
  private @Nullable InputStream in;

  /**
   * Creates a channel at the start of the file.
   *
   * @param jumps whether the caller seeks back and forth; if so, and the file is remote, recently
   *     used blocks are cached instead of only the last one
   */
  BlockCachingChannel(PathInfo file, boolean jumps) {
    this.file = file;
    blockBytes = file.path().hasHighLatency() ? REMOTE_BLOCK_BYTES : BLOCK_BYTES;
    mostBlocks =
        jumps && file.path().hasHighLatency()
            ? Math.max(1, StoragePath.BYTES_AHEAD / blockBytes)
            : 1;
  }

  @Override
  public int read(ByteBuffer into) throws IOException {
    if (position >= size()) {
      return -1;
    }
    int offset = (int) (position % blockBytes);
    byte[] block = blocks.get(position - offset);
    if (block == null) {
      block = load(position - offset);
    }
    int count = (int) Math.min(Math.min(into.remaining(), blockBytes - offset), size() - position);
    into.put(block, offset, count);
    position += count;
    return count;
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public BlockCachingChannel position(long position) {
    if (position < 0) {
      throw new IllegalArgumentException("a negative position");
    }
    this.position = position;
    return this;
  }

  @Override
  public long size() {
    return file.size();
  }

  @Override
  public int write(ByteBuffer bytes) {
    throw new NonWritableChannelException();
  }

  @Override
  public BlockCachingChannel truncate(long size) {
    throw new NonWritableChannelException();
  }

  @Override
  public boolean isOpen() {
    return open;
  }

  @Override
  public void close() throws IOException {
    open = false;
    IOUtils.close(in);
  }

  private byte[] load(long start) throws StorageException {
    byte[] block =
        blocks.size() < mostBlocks
            ? new byte[blockBytes]
            : requireNonNull(blocks.remove(blocks.keySet().iterator().next()));
    try {
      if (in == null || start != lastLoaded + blockBytes) {
        IOUtils.close(in);
        in = file.path().open(start);
      }
      lastLoaded = start;
      int length = (int) Math.min(blockBytes, size() - start);
      if (in.readNBytes(block, 0, length) < length) {
        throw new EOFException("it was cut short while it was being read");
      }
    } catch (IOException e) {
      throw StorageException.cannot("read " + file.path(), e);
    }
    blocks.put(start, block);
    return block;
  }
}
