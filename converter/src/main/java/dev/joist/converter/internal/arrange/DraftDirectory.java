package dev.joist.converter.internal.arrange;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.joist.converter.spi.DataSetNames;
import dev.joist.converter.spi.Replacement;
import dev.joist.inference.JoistException;
import dev.joist.inference.spi.file.Staging;
import dev.joist.inference.support.Draft;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** A hidden directory beside a target, which becomes the target only on {@link #publish}. */
public final class DraftDirectory implements AutoCloseable {

  private final Path name;
  private final Path target;
  private final Path path;
  private final boolean overwrite;
  private final Staging staging;

  public DraftDirectory(Path name, boolean overwrite) throws IOException {
    this.name = name;
    this.overwrite = overwrite;
    target = Files.exists(name) ? name.toRealPath() : name.toAbsolutePath();
    staging = new Staging(target);
    path = staging.draft();
    try {
      staging.unlessShuttingDown(() -> Files.createDirectory(path, Draft.permissionsOf(target)));
    } catch (IOException e) {
      staging.close();
      throw e;
    }
  }

  /**
   * Says why a data set could not be published under this name. Only one that Joist wrote is ever
   * replaced.
   *
   * @return how many rows it would replace
   */
  public static long checkWritable(Path name, boolean overwrite) throws IOException {
    if (name.getFileSystem().provider().getScheme().equals("jar")) {
      // Its rename of a directory leaves the contents behind.
      throw new JoistException("cannot write " + name + ": partitions cannot go into a zip file");
    }
    Staging.recover(Files.exists(name) ? name.toRealPath() : name);
    if (!Files.exists(name, LinkOption.NOFOLLOW_LINKS)) {
      Draft.checkWritable(name, overwrite);
      return 0;
    }
    if (!overwrite) {
      throw Replacement.needsOverwrite(name);
    }
    Path root = name.toRealPath();
    long rows = 0;
    try (Stream<Path> entries = Files.walk(root)) {
      for (Path entry : entries.toList()) {
        rows +=
            rowsOf(root, entry)
                .orElseThrow(() -> Replacement.notOurs(name, name.resolve(root.relativize(entry))));
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    return rows;
  }

  /** Creates the one file of a partition. */
  public FileChannel createFile(String directory) throws IOException {
    return staging.unlessShuttingDown(
        () ->
            FileChannel.open(
                Files.createDirectories(below(directory)).resolve(DataSetNames.file(0)),
                CREATE_NEW,
                WRITE));
  }

  /** Brings the directories to disk, and looks once more at what is to be replaced. */
  public void complete() throws IOException {
    try (Stream<Path> entries = Files.walk(path)) {
      entries.filter(Files::isDirectory).forEach(Draft::syncDirectory);
    }
    checkWritable(name, overwrite);
  }

  public void publish() throws IOException {
    staging.unlessShuttingDown(this::swap);
    Draft.syncDirectory(requireNonNull(target.getParent()));
  }

  @Override
  public void close() {
    staging.close();
  }

  /**
   * No call swaps two directories, so for a moment there is none; but there is never part of one.
   */
  private Path swap() throws IOException {
    if (overwrite && Files.exists(target)) {
      staging.moveTargetAside();
    }
    return Files.move(path, target);
  }

  /** Readers take names as UTF-8. Java would spell them in the locale's encoding, but for a URI. */
  private Path below(String directory) {
    if (path.getFileSystem() != FileSystems.getDefault() || File.separatorChar != '/') {
      return path.resolve(directory);
    }
    String escaped = URLEncoder.encode(directory, UTF_8).replace("+", "%20").replace("%2F", "/");
    return Path.of(URI.create(path.toUri() + escaped));
  }

  /** Returns the rows of an entry of a data set; empty if Joist did not write it. */
  private static OptionalLong rowsOf(Path root, Path entry) throws IOException {
    String name = String.valueOf(entry.getFileName());
    if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
      return entry.equals(root) || DataSetNames.isPartition(name)
          ? OptionalLong.of(0)
          : OptionalLong.empty();
    }
    return entry.equals(root) || !Files.isRegularFile(entry, LinkOption.NOFOLLOW_LINKS)
        ? OptionalLong.empty()
        : Replacement.rowsIfOurs(name, Files.size(entry), Replacement.openerOf(entry));
  }
}
