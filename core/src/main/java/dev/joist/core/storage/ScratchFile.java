package dev.joist.core.storage;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.joist.shaded.org.apache.commons.io.IOUtils;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A temporary local file that is written from start to end. The bytes written so far can be read
 * back at any time.
 */
public class ScratchFile extends BlockOutputStream {
  private static final int COPY_BYTES = 1 << 17;

  protected final FileChannel channel;
  private final String action;
  private long size;

  /**
   * Wraps the channel of an empty file. A failed write is reported as "cannot {@code action}:
   * reason".
   */
  protected ScratchFile(FileChannel channel, String action) {
    this.channel = channel;
    this.action = action;
  }

  /** Creates a scratch file in the system's temporary directory. */
  public static ScratchFile temporary() throws IOException {
    return in(Path.of(System.getProperty("java.io.tmpdir")));
  }

  /**
   * Creates a scratch file in {@code directory}. Only the file's owner can read it. On Unix the
   * file is unlinked as soon as it is open, so not even a killed run leaves it behind.
   */
  public static ScratchFile in(Path directory) throws IOException {
    String action = "keep a temporary file in " + directory;
    try {
      Path path = Files.createTempFile(directory, ".joist", ".tmp");
      return new ScratchFile(FileChannel.open(path, READ, WRITE, DELETE_ON_CLOSE), action);
    } catch (IOException e) {
      throw StorageException.cannot(action, e);
    }
  }

  public long size() {
    return size;
  }

  @Override
  public void write(byte[] bytes, int at, int length) throws IOException {
    try {
      ByteBuffer rest = ByteBuffer.wrap(bytes, at, length);
      while (rest.hasRemaining()) {
        size += channel.write(rest);
      }
    } catch (IOException e) {
      throw StorageException.cannot(action, e);
    }
  }

  /** Returns a stream of the bytes from {@code start} to {@code end}. Any thread may read it. */
  public InputStream read(long start, long end) {
    return new FileRange(channel, start, end);
  }

  /** Writes the bytes from {@code start} to {@code end} to a stream. */
  public void copyTo(OutputStream out, long start, long end) throws IOException {
    IOUtils.copyLarge(read(start, end), out, new byte[(int) Math.min(COPY_BYTES, end - start + 1)]);
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
