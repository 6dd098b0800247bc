package dev.joist.spark.internal;

import dev.joist.core.storage.FileSystemPath;
import dev.joist.core.storage.LocalStorage;
import dev.joist.core.storage.OutputFile;
import dev.joist.core.storage.PathInfo;
import dev.joist.core.storage.StoragePath;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * A path of a Hadoop file system.
 *
 * @param name the path as the user wrote it, for messages
 */
record HadoopPath(FileSystem files, String name, Path path) implements FileSystemPath {
  /**
   * The schemes of Hadoop's connectors for object stores, which have key prefixes but no real
   * directories.
   */
  private static final Set<String> OBJECT_STORES =
      Set.of("s3", "s3a", "s3n", "gs", "wasb", "wasbs", "oss", "cosn", "obs");

  @Override
  public String fileName() {
    return path.getName();
  }

  /**
   * Returns a path below this one. {@code relative} may contain a colon, which Hadoop would
   * normally parse as the end of a URI scheme. The three-argument {@code Path} constructor avoids
   * that parsing.
   */
  @Override
  public HadoopPath resolve(String relative) {
    return new HadoopPath(
        files,
        name.isEmpty() ? relative : name + (name.endsWith("/") ? "" : "/") + relative,
        new Path(path, new Path(null, null, relative)));
  }

  @Override
  public HadoopPath parent() {
    return path.isRoot()
        ? this
        : new HadoopPath(files, path.getParent().toString(), path.getParent());
  }

  @Override
  public String identity() throws IOException {
    // Joist records this identity in the Iceberg table so that it does not load a file twice. The
    // identity must therefore not depend on whether Spark is used, or on whether an S3 path is
    // written with s3:, s3a: or s3n:.
    return path.toUri().getScheme().equals("file")
        ? LocalStorage.HERE.path(path.toUri().getPath()).identity()
        : location().replaceFirst("^s3[an]:", "s3:");
  }

  @Override
  public String location() {
    return path.toString();
  }

  @Override
  public Optional<PathInfo> stat() throws IOException {
    try {
      return Optional.of(pathInfo(files.getFileStatus(path)));
    } catch (FileNotFoundException absent) {
      return Optional.empty();
    }
  }

  @Override
  public List<PathInfo> list() throws IOException {
    try {
      return Stream.of(files.listStatus(path))
          .map(status -> resolve(status.getPath().getName()).pathInfo(status))
          .toList();
    } catch (FileNotFoundException absent) {
      if (hasRealDirectories()) {
        throw absent;
      }
      return List.of();
    }
  }

  @Override
  public boolean hasRealDirectories() {
    return !OBJECT_STORES.contains(path.toUri().getScheme());
  }

  @Override
  public boolean hasHighLatency() {
    return !path.toUri().getScheme().equals("file");
  }

  @Override
  public InputStream open(long offset) throws IOException {
    FSDataInputStream in = files.open(path);
    try {
      if (offset > 0) {
        in.seek(offset);
      }
      return in;
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  @Override
  public HadoopPath followLink() {
    return this;
  }

  @Override
  public void createPrivateDirectory() throws IOException {
    createDirectories();
    files.setPermission(path, new FsPermission(FsAction.ALL, FsAction.NONE, FsAction.NONE));
  }

  @Override
  public void createDirectories() throws IOException {
    if (!files.mkdirs(path)) {
      throw new IOException("the file system refused to create " + path);
    }
  }

  @Override
  public OutputFile createFile(StoragePath output) throws IOException {
    return OutputFile.of(files.create(path, /* overwrite= */ false));
  }

  @Override
  public void takePermissionsOf(FileSystemPath other) throws IOException {
    files.setPermission(path, files.getFileStatus(((HadoopPath) other).path).getPermission());
  }

  @Override
  public void restrictToOwner() throws IOException {
    files.setPermission(path, new FsPermission(FsAction.READ_WRITE, FsAction.NONE, FsAction.NONE));
  }

  @Override
  public void moveTo(FileSystemPath target) throws IOException {
    // Check first: if the target is a directory, Hadoop's rename would move this path into it.
    if (target.stat().isPresent()) {
      throw new FileAlreadyExistsException(target.toString());
    }
    if (!files.rename(path, ((HadoopPath) target).path)) {
      throw new IOException("the file system refused to rename " + path);
    }
  }

  @Override
  public void delete() throws IOException {
    files.delete(path, /* recursive= */ true);
  }

  @Override
  public String toString() {
    return name;
  }

  private PathInfo pathInfo(FileStatus status) {
    return new PathInfo(
        this,
        status.isDirectory() ? PathInfo.Type.DIRECTORY : PathInfo.Type.FILE,
        status.getLen(),
        Long.toString(status.getModificationTime()),
        Instant.ofEpochMilli(status.getModificationTime()),
        /* link= */ false);
  }
}
