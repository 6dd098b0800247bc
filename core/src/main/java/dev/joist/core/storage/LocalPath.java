package dev.joist.core.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.joist.shaded.org.apache.commons.io.function.Uncheck;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A storage path that is backed by a {@link Path}.
 *
 * @param name the path as the user wrote it, for messages
 * @param path the path to access, which is {@code name} resolved against the base directory of the
 *     {@link LocalStorage}
 * @param listedIdentity the {@link #identity} of a file that a listing found, which saves several
 *     system calls for each file; otherwise null
 */
record LocalPath(Path name, Path path, @Nullable String listedIdentity) implements FileSystemPath {
  /** Matches the names that a URI spells as they are. */
  private static final Pattern PLAIN_NAME = Pattern.compile("[\\w.=-]+");

  private static final int MOST_ENTRIES_ON_ONE_THREAD = 256;
  private static final int GROUP_BITS = 070;

  LocalPath(Path name, Path path) {
    this(name, path, null);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LocalPath that && name.equals(that.name) && path.equals(that.path);
  }

  @Override
  public int hashCode() {
    return path.hashCode();
  }

  @Override
  public String fileName() {
    return String.valueOf(path.getFileName());
  }

  @Override
  public LocalPath resolve(String relative) {
    return child(path.getFileSystem().getPath(relative));
  }

  /**
   * Resolves a relative path with its names encoded in UTF-8. It goes through a URI, because Java
   * otherwise encodes file names in the locale's charset.
   */
  @Override
  public LocalPath resolveInUtf8(String relative) {
    if (!isOnThisMachine() || File.separatorChar != '/') {
      return resolve(relative);
    }
    Path absolute =
        Path.of(
            URI.create(
                "file:///"
                    + URLEncoder.encode(relative, UTF_8).replace("+", "%20").replace("%2F", "/")));
    return child(absolute.subpath(0, absolute.getNameCount()));
  }

  @Override
  public LocalPath parent() {
    Path parent = requireNonNullElse(path.toAbsolutePath().getParent(), path);
    return new LocalPath(parent, parent);
  }

  @Override
  public String identity() throws IOException {
    if (listedIdentity != null) {
      return listedIdentity;
    }
    try {
      return path.toRealPath().toUri().toString().replaceFirst("/$", "");
    } catch (FileSystemException notThereOrAPipe) {
      return parent().path.equals(path)
          ? path.toString()
          : parent().identity() + "/" + URLEncoder.encode(fileName(), UTF_8);
    }
  }

  @Override
  public String location() {
    String whole = path.toAbsolutePath().normalize().toString().replace(File.separatorChar, '/');
    return (whole.startsWith("/") ? "file://" : "file:") + whole;
  }

  @Override
  public boolean isSameFile(StoragePath other) throws IOException {
    // A broken link is the same as no file. Reading it gives the error that names it.
    return other instanceof LocalPath local
        && Files.exists(path)
        && Files.exists(local.path)
        && Files.isSameFile(path, local.path);
  }

  @Override
  public Optional<PathInfo> stat() throws IOException {
    BasicFileAttributes own;
    try {
      own = Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
    } catch (NoSuchFileException absent) {
      return Optional.empty();
    }
    // A broken link counts as a file, which then cannot be opened.
    BasicFileAttributes real =
        own.isSymbolicLink() && Files.exists(path)
            ? Files.readAttributes(path, BasicFileAttributes.class)
            : own;
    PathInfo.Type type =
        real.isDirectory()
            ? PathInfo.Type.DIRECTORY
            : real.isOther() ? PathInfo.Type.STREAM : PathInfo.Type.FILE;
    long size = real.isRegularFile() ? real.size() : 0;
    return Optional.of(
        new PathInfo(
            this,
            type,
            size,
            Long.toString(real.lastModifiedTime().to(TimeUnit.NANOSECONDS)),
            real.lastModifiedTime().toInstant(),
            own.isSymbolicLink()));
  }

  @Override
  public List<PathInfo> list() throws IOException {
    List<Path> names = entries();
    String directory = isOnThisMachine() ? identity() + "/" : null;
    try {
      // Each entry costs a system call, and --follow lists its input again and again.
      return (directory != null && names.size() > MOST_ENTRIES_ON_ONE_THREAD
              ? names.parallelStream()
              : names.stream())
          .flatMap(name -> Uncheck.get(() -> child(name).statListedIn(directory)).stream())
          .toList();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  @Override
  public List<String> names() throws IOException {
    return entries().stream().map(Path::toString).toList();
  }

  @Override
  public InputStream open(long offset) throws IOException {
    InputStream in =
        offset == 0 && LargeFile.suits(path) ? new LargeFile(path) : Files.newInputStream(path);
    in.skipNBytes(offset);
    return in;
  }

  @Override
  public LocalPath followLink() throws IOException {
    return Files.exists(path) ? new LocalPath(name, path.toRealPath()) : this;
  }

  @Override
  public void createPrivateDirectory() throws IOException {
    if (isPosix()) {
      Files.createDirectory(
          path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } else {
      Files.createDirectory(path);
    }
  }

  @Override
  public void createDirectories() throws IOException {
    if (path.getFileSystem().provider().getScheme().equals("jar")) {
      // Refuse a directory output inside a zip file. The commit renames the directory, and Java's
      // zip file system does not move a renamed directory's contents.
      throw new IOException("partitions cannot go into a zip file");
    }
    Files.createDirectories(path);
  }

  @Override
  public OutputFile createFile(StoragePath output) throws IOException {
    return isOnThisMachine()
        ? new LocalFile(path, output)
        : OutputFile.of(Files.newOutputStream(path, StandardOpenOption.CREATE_NEW));
  }

  @Override
  public ScratchFile scratch() throws IOException {
    return isOnThisMachine() ? ScratchFile.in(path) : ScratchFile.temporary();
  }

  @Override
  public Optional<Closeable> tryLock() throws IOException {
    FileChannel channel = FileChannel.open(path, StandardOpenOption.WRITE);
    boolean held = false;
    try {
      held = channel.tryLock() != null;
      return held ? Optional.of(channel) : Optional.empty();
    } finally {
      if (!held) {
        channel.close();
      }
    }
  }

  @Override
  public void takePermissionsOf(FileSystemPath other) throws IOException {
    if (!path.getFileSystem().supportedFileAttributeViews().contains("unix")
        || !Files.exists(pathOf(other))) {
      return;
    }
    Map<String, Object> old = Files.readAttributes(pathOf(other), "unix:mode,gid");
    int mode = (Integer) requireNonNull(old.get("mode"));
    try {
      Files.setAttribute(path, "unix:gid", old.get("gid"));
    } catch (FileSystemException notInThatGroup) {
      // The current user is not allowed to assign the other file's group, so this file keeps a
      // different group. To avoid giving that group extra access, limit the group permissions to
      // what the other file grants to everyone.
      mode &= ~GROUP_BITS | mode << 3;
    }
    Files.setAttribute(path, "unix:mode", mode);
  }

  @Override
  public void restrictToOwner() throws IOException {
    if (isPosix()) {
      Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rw-------"));
    }
  }

  @Override
  public void moveTo(FileSystemPath target) throws IOException {
    syncDirectories();
    try {
      // A rename could overwrite a target that another run has just created. Creating a hard link
      // fails in that case, so move the file by linking it and then deleting the old name.
      Files.createLink(pathOf(target), path);
    } catch (UnsupportedOperationException | FileSystemException noLinkOrExists) {
      Files.move(path, pathOf(target));
    }
    Files.deleteIfExists(path);
    sync(pathOf(target.parent()));
  }

  @Override
  public boolean tryReplace(FileSystemPath target) throws IOException {
    if (Files.isDirectory(path)) {
      return false;
    }
    Files.move(
        path, pathOf(target), StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
    sync(pathOf(target.parent()));
    return true;
  }

  @Override
  public Closeable createParents() throws IOException {
    List<Path> missing =
        Stream.iterate(
                path.toAbsolutePath().getParent(),
                above -> above != null && Files.notExists(above),
                Path::getParent)
            .toList();
    try {
      if (!missing.isEmpty()) {
        Files.createDirectories(missing.get(0));
      }
    } catch (IOException e) {
      throw StorageException.cannot("write " + this, e);
    }
    return () -> {
      for (Path directory : missing) {
        try {
          Files.deleteIfExists(directory);
        } catch (DirectoryNotEmptyException isInUse) {
          return;
        }
      }
    };
  }

  @Override
  public void delete() throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      for (Path entry : entries()) {
        child(entry).delete();
      }
    }
    Files.deleteIfExists(path);
  }

  @Override
  public String toString() {
    return name.toString();
  }

  private LocalPath child(Path relative) {
    return new LocalPath(name.resolve(relative), path.resolve(relative));
  }

  private List<Path> entries() throws IOException {
    try (Stream<Path> entries = Files.list(path)) {
      return entries.map(Path::getFileName).sorted().toList();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private void syncDirectories() throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      for (Path entry : entries()) {
        child(entry).syncDirectories();
      }
      sync(path);
    }
  }

  /**
   * Syncs a directory so that its entries survive a power failure, where the system supports that.
   */
  private static void sync(Path directory) {
    try (FileChannel entries = FileChannel.open(directory, StandardOpenOption.READ)) {
      entries.force(true);
    } catch (IOException | UnsupportedOperationException unsupported) {
      // Windows and some network file systems cannot sync a directory.
    }
  }

  private boolean isOnThisMachine() {
    return path.getFileSystem() == FileSystems.getDefault();
  }

  private boolean isPosix() {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  private static Path pathOf(FileSystemPath other) {
    return ((LocalPath) other).path;
  }

  /** Like {@link #stat}, for an entry of the directory with this identity, if that is known. */
  private Optional<PathInfo> statListedIn(@Nullable String directory) throws IOException {
    String own = fileName();
    return stat()
        .map(
            found ->
                directory != null
                        && found.isFile()
                        && !found.link()
                        && PLAIN_NAME.matcher(own).matches()
                    ? found.at(new LocalPath(name, path, directory + own))
                    : found);
  }
}
