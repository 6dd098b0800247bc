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

/** A file of any storage as a channel that can seek. Its failures are {@link StorageException}s. */
final class FileBlocks implements SeekableByteChannel {
  private static final int BLOCK_BYTES = 1 << 16;

  /** A request for less would take as long. */
  private static final int REMOTE_BLOCK_BYTES = 1 << 18;

  private final PathInfo file;
  private final int blockBytes;
  private final long mostBlocks;

  /** By their starts, the one that was used last at the end. */
  private final Map<Long, byte[]> blocks = new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);

  private long lastLoaded = -1;
  private long position;
  private boolean open = true;

  /** Stands at the block after the one that was last loaded. */
  private @Nullable InputStream in;

  /** If its reader {@code jumps} about, the blocks of a remote file are kept for a while. */
  FileBlocks(PathInfo file, boolean jumps) {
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
  public FileBlocks position(long position) {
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
  public FileBlocks truncate(long size) {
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
