package dev.joist.core.archive;

import dev.joist.core.storage.StorageException;
import dev.joist.core.storage.StoragePath;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import org.jspecify.annotations.Nullable;

/** A file of any storage as a channel that can seek. Its failures are {@link StorageException}s. */
final class FileBlocks implements SeekableByteChannel {
  private static final int BLOCK_BYTES = 1 << 16;

  private final StoragePath.Entry file;
  private final byte[] block = new byte[BLOCK_BYTES];
  private long blockStart = -1;
  private long position;
  private boolean open = true;

  /** Stands at the block after the one that is held. */
  private @Nullable InputStream in;

  FileBlocks(StoragePath.Entry file) {
    this.file = file;
  }

  @Override
  public int read(ByteBuffer into) throws IOException {
    if (position >= size()) {
      return -1;
    }
    int offset = (int) (position % BLOCK_BYTES);
    if (position - offset != blockStart) {
      load(position - offset);
    }
    int count = (int) Math.min(Math.min(into.remaining(), BLOCK_BYTES - offset), size() - position);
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

  private void load(long start) throws StorageException {
    try {
      if (in == null || start != blockStart + BLOCK_BYTES) {
        IOUtils.close(in);
        in = file.path().open(start);
      }
      blockStart = start;
      int length = (int) Math.min(BLOCK_BYTES, size() - start);
      if (in.readNBytes(block, 0, length) < length) {
        throw new EOFException("it was cut short while it was being read");
      }
    } catch (IOException e) {
      throw StorageException.cannot("read " + file.path(), e);
    }
  }
}
