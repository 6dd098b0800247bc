package dev.joist.converter.internal.arrange;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.joist.converter.spi.DataSetNames;
import dev.joist.inference.spi.file.Cleanup;
import dev.joist.inference.support.Draft;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** A hidden directory beside a target, which becomes the target only on {@link #publish}. */
public final class DraftDirectory implements AutoCloseable {

  private final Path name;
  private final Path target;
  private final Path path;
  private final boolean overwrite;
  private final Cleanup cleanup;

  public DraftDirectory(Path name, boolean overwrite) throws IOException {
    this.name = name;
    this.overwrite = overwrite;
    target = Files.exists(name) ? name.toRealPath() : name.toAbsolutePath();
    path = Draft.hiddenBeside(target);
    cleanup = new Cleanup(path);
    try {
      cleanup.unlessShuttingDown(() -> Files.createDirectory(path, Draft.permissionsOf(target)));
    } catch (IOException e) {
      cleanup.close();
      throw e;
    }
  }

  /**
   * Says why a data set could not be published under this name. Only another one is ever replaced.
   */
  public static void checkWritable(Path name, boolean overwrite) throws IOException {
    if (!Files.exists(name, LinkOption.NOFOLLOW_LINKS)) {
      Draft.checkWritable(name, overwrite);
      return;
    }
    if (!overwrite) {
      throw Draft.exists(name);
    }
    Path root = name.toRealPath();
    try (Stream<Path> entries = Files.walk(root)) {
      Optional<Path> other = entries.filter(entry -> !belongsToDataSet(root, entry)).findFirst();
      if (other.isPresent()) {
        throw DataSetNames.notReplaced(name, name.resolve(root.relativize(other.get())));
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /** Creates the one file of a partition. */
  public FileChannel createFile(String directory) throws IOException {
    return cleanup.unlessShuttingDown(
        () ->
            FileChannel.open(
                Files.createDirectories(path.resolve(directory)).resolve(DataSetNames.file(0)),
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
    Path old = Draft.hiddenBeside(target);
    cleanup.unlessShuttingDown(() -> swap(old));
    Draft.syncDirectory(requireNonNull(target.getParent()));
  }

  @Override
  public void close() {
    cleanup.close();
  }

  /**
   * No call swaps two directories, so for a moment there is none; but there is never part of one.
   */
  private Path swap(Path old) throws IOException {
    if (!overwrite || !Files.exists(target)) {
      return Files.move(path, target);
    }
    Files.move(target, old);
    try {
      Files.move(path, target);
    } catch (IOException e) {
      Files.move(old, target);
      throw e;
    }
    // Under the draft's name, it is removed as the draft would have been.
    return Files.move(old, path);
  }

  private static boolean belongsToDataSet(Path root, Path entry) {
    boolean directory = Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS);
    return entry.equals(root)
        ? directory
        : DataSetNames.belongs(String.valueOf(entry.getFileName()), directory);
  }
}
