package dev.joist.inference.spi.file;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.joist.inference.JoistException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/**
 * Bytes set aside on disk for the length of a run. Only its owner can read the file, and on Unix it
 * has no name once it is open, so not even a killed run leaves it behind.
 */
public final class ScratchFile implements AutoCloseable {
  private final Path path;
  private final FileChannel channel;
  private long size;

  /** Returns a neighbour for scratch files of a run that has no output file. */
  public static Path inTemporaryDirectory() {
    return Path.of(System.getProperty("java.io.tmpdir"), "joist");
  }

  /** Creates the file in the same directory as {@code neighbour}. */
  public ScratchFile(Path neighbour) {
    path =
        Staging.hiddenBeside(
            neighbour.getFileSystem() == FileSystems.getDefault()
                ? neighbour.toAbsolutePath()
                : inTemporaryDirectory());
    Set<StandardOpenOption> options = Set.of(CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE);
    try {
      channel =
          path.getFileSystem().supportedFileAttributeViews().contains("posix")
              ? FileChannel.open(
                  path,
                  options,
                  PosixFilePermissions.asFileAttribute(
                      PosixFilePermissions.fromString("rw-------")))
              : FileChannel.open(path, options);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  public long size() {
    return size;
  }

  public void append(byte[] bytes, int at, int length) {
    try {
      ByteBuffer rest = ByteBuffer.wrap(bytes, at, length);
      while (rest.hasRemaining()) {
        size += channel.write(rest, size);
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** Returns a stream of the bytes from {@code start} to {@code end}. */
  public InputStream read(long start, long end) {
    return new FileRange(channel, start, end);
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private JoistException failure(IOException cause) {
    return JoistException.cannot("keep a temporary file in " + path.getParent(), cause);
  }
}
