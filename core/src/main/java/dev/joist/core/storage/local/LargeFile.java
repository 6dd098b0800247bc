package dev.joist.core.storage.local;

import dev.joist.core.storage.BlockStream;
import dev.joist.core.storage.Seekable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Reads a large file through mappings, since a copy from there is several times as fast. */
final class LargeFile extends BlockStream implements Seekable {
  /** This much is mapped at a time, so the memory in use does not follow the file's size. */
  private static final int WINDOW_BYTES = 16 << 20;

  private final FileChannel channel;
  private @Nullable Window window;
  private long position;

  /** A mapping, which goes with the last of its users. */
  private record Window(long start, ByteBuffer bytes, AtomicInteger users) {
    long end() {
      return start + bytes.capacity();
    }

    void leave() {
      if (users.decrementAndGet() == 0) {
        Unmapper.unmap(bytes);
      }
    }
  }

  private record Slice(Window window, int start) implements View {
    @Override
    public void copy(int offset, byte[] into, int length) {
      window.bytes().get(start + offset, into, 0, length);
    }

    @Override
    public void close() {
      window.leave();
    }
  }

  LargeFile(Path path) throws IOException {
    channel = FileChannel.open(path);
  }

  static boolean suits(Path path) throws IOException {
    return path.getFileSystem() == FileSystems.getDefault()
        && Files.size(path) > WINDOW_BYTES
        && Unmapper.isAllowed();
  }

  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    Window over = over(position, 1);
    if (over == null) {
      return -1;
    }
    int count = (int) Math.min(length, over.end() - position);
    over.bytes().get((int) (position - over.start()), into, at, count);
    position += count;
    return count;
  }

  @Override
  public View view(long start, int length) throws IOException {
    Window over = over(start, length);
    if (over == null) {
      throw new EOFException();
    }
    over.users().incrementAndGet();
    return new Slice(over, (int) (start - over.start()));
  }

  @Override
  public void seek(long position) {
    this.position = position;
  }

  @Override
  public void close() throws IOException {
    leaveWindow();
    channel.close();
  }

  /** Returns a window that holds a range; null if the file ends too soon. */
  private @Nullable Window over(long start, int length) throws IOException {
    if (window == null || start < window.start() || start + length > window.end()) {
      leaveWindow();
      long size = Math.min(Math.max(WINDOW_BYTES, length), channel.size() - start);
      if (size >= length) {
        window =
            new Window(
                start,
                channel.map(FileChannel.MapMode.READ_ONLY, start, size),
                new AtomicInteger(1));
      }
    }
    return window;
  }

  private void leaveWindow() {
    if (window != null) {
      window.leave();
      window = null;
    }
  }
}
