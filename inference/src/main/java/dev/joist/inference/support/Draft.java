package dev.joist.inference.support;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.joist.inference.JoistException;
import dev.joist.inference.spi.file.Staging;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/**
 * A hidden file beside a target, which becomes the target only on {@link #publish}. Closing it
 * first, or a signal that lets the JVM shut down, removes it.
 */
public final class Draft implements AutoCloseable {

  private final Path name;
  private final Path target;
  private final Path path;
  private final boolean overwrite;
  private final Staging staging;
  private final FileChannel channel;

  /** Starts a draft, or says why the target cannot be written. */
  public Draft(Path name, boolean overwrite) {
    this.name = name;
    this.overwrite = overwrite;
    checkWritable(name, overwrite);
    try {
      target = Files.exists(name) ? name.toRealPath() : name.toAbsolutePath();
      Staging.recover(target);
      staging = new Staging(target);
    } catch (IOException e) {
      throw failure(e);
    }
    path = staging.draft();
    try {
      channel = staging.unlessShuttingDown(this::create);
    } catch (IOException e) {
      staging.close();
      throw failure(e);
    }
  }

  /** Says, before any work is done, why a file could not be published under this name. */
  public static void checkWritable(Path name, boolean overwrite) {
    if (Files.exists(name) && !Files.isRegularFile(name)) {
      String what = Files.isDirectory(name) ? "a directory" : "not a regular file";
      throw new JoistException("cannot write " + name + ": it is " + what);
    }
    if (!overwrite && Files.exists(name, LinkOption.NOFOLLOW_LINKS)) {
      throw exists(name);
    }
    if (!Files.isDirectory(requireNonNull(name.toAbsolutePath().getParent()))) {
      throw new JoistException("cannot write " + name + ": its directory does not exist");
    }
  }

  /** Returns the attributes that keep what replaces a private file or directory private. */
  public static FileAttribute<?>[] permissionsOf(Path target) throws IOException {
    boolean posix =
        Files.exists(target)
            && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null;
    return posix
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(Files.getPosixFilePermissions(target))
        }
        : new FileAttribute<?>[0];
  }

  /** Words the refusal to replace a file. */
  public static JoistException exists(Path name) {
    return new JoistException(name + " exists; replace it with --overwrite");
  }

  /** Makes a rename in this directory last through a power cut, where the system offers that. */
  public static void syncDirectory(Path directory) {
    try (FileChannel entries = FileChannel.open(directory, READ)) {
      entries.force(true);
    } catch (IOException | UnsupportedOperationException unsupported) {
      // Windows and some network file systems cannot sync a directory; the rename has happened.
    }
  }

  /** Returns the open file, for reading and writing. */
  public FileChannel channel() {
    return channel;
  }

  /** Words a failure to write, under the target's name. */
  public JoistException failure(IOException cause) {
    return JoistException.cannot("write " + name, cause);
  }

  /** Brings the file to disk and closes it, so that little can go wrong in {@link #publish}. */
  public void complete() {
    try {
      if (channel.isOpen()) {
        channel.force(true);
        channel.close();
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** Completes the file and gives it the target's name, in one step. */
  public void publish() {
    complete();
    try {
      staging.unlessShuttingDown(this::rename);
    } catch (FileAlreadyExistsException e) {
      throw exists(name);
    } catch (IOException e) {
      throw failure(e);
    }
    syncDirectory(requireNonNull(target.getParent()));
  }

  @Override
  public void close() {
    try (staging) {
      channel.close();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private FileChannel create() throws IOException {
    return FileChannel.open(path, Set.of(CREATE_NEW, READ, WRITE), permissionsOf(target));
  }

  private Path rename() throws IOException {
    if (overwrite) {
      return Files.move(
          path, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
    }
    try {
      // Unlike a rename, a link fails if another run has published in the meantime.
      return Files.createLink(target, path);
    } catch (UnsupportedOperationException | FileSystemException noLinksOrExists) {
      return Files.move(path, target);
    }
  }
}
