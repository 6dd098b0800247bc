package dev.joist.iceberg.internal.catalog;

import dev.joist.core.storage.Storage;
import dev.joist.core.storage.StorageException;
import dev.joist.core.storage.StoragePath;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import dev.joist.shaded.org.apache.commons.io.function.Uncheck;
import dev.joist.shaded.org.apache.commons.io.input.ProxyInputStream;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.io.SeekableInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Iceberg's {@link FileIO} on top of Joist's {@link Storage}, so that Iceberg needs no Hadoop.
 * Although {@code FileIO} is serializable, Joist never sends an instance to another machine.
 */
public record StorageIO(Storage storage) implements FileIO {
  public StoragePath path(String location) {
    return Uncheck.get(() -> storage.locate(location));
  }

  /**
   * Opens a range of a table's file, as {@link StoragePath#fetch} does.
   *
   * @throws NotFoundException if the file is missing
   */
  public InputStream fetch(String location, long start, long end) throws IOException {
    // An object store reports a missing file only at the first read.
    return new ProxyInputStream(openRange(location, start, end)) {
      @Override
      protected void handleIOException(IOException e) throws IOException {
        throw failureToRead(location, e);
      }
    };
  }

  /** Reads a table's metadata file. Returns empty if the file is gone. */
  public Optional<TableMetadata> readMetadata(String location) {
    try {
      return Optional.of(TableMetadataParser.read(this, location));
    } catch (NotFoundException e) {
      // With a cause, the exception stands for a storage that is out of reach.
      if (e.getCause() != null) {
        throw e;
      }
      return Optional.empty();
    }
  }

  @Override
  public InputFile newInputFile(String location) {
    return new Input(path(location), location, -1);
  }

  @Override
  public InputFile newInputFile(String location, long length) {
    return new Input(path(location), location, length);
  }

  @Override
  public OutputFile newOutputFile(String location) {
    return new Output(path(location), location);
  }

  /**
   * Deletes a file, unless it is a {@code metadata.json} file. Iceberg would delete an old metadata
   * file even if another table in the same directory still uses it. Joist checks for such tables,
   * and deletes old metadata files itself after a commit.
   */
  @Override
  public void deleteFile(String location) {
    if (!isTableMetadata(location)) {
      Uncheck.run(path(location)::delete);
    }
  }

  @Override
  public Map<String, String> properties() {
    return Map.of();
  }

  private InputStream openRange(String location, long start, long end) throws IOException {
    try {
      return path(location).fetch(start, end);
    } catch (IOException e) {
      throw failureToRead(location, e);
    }
  }

  private static IOException failureToRead(String location, IOException cause) {
    if (cause instanceof NoSuchFileException || cause instanceof FileNotFoundException) {
      throw missing(location);
    }
    return StorageException.cannot("read " + location, cause);
  }

  private static boolean isTableMetadata(String location) {
    return Locations.fileName(location).contains(".metadata.json");
  }

  private static NotFoundException missing(String location) {
    return new NotFoundException("%s is missing", location);
  }

  private record Input(StoragePath path, String location, long knownLength) implements InputFile {
    @Override
    public long getLength() {
      return knownLength >= 0
          ? knownLength
          : Uncheck.get(path::stat).orElseThrow(() -> missing(location)).size();
    }

    @Override
    public boolean exists() {
      return Uncheck.get(path::stat).isPresent();
    }

    @Override
    public SeekableInputStream newStream() {
      return new Reader(path, location);
    }
  }

  private static final class Reader extends SeekableInputStream {
    private final StoragePath path;
    private final String location;
    private @Nullable InputStream in;
    private long position;

    Reader(StoragePath path, String location) {
      this.path = path;
      this.location = location;
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public void seek(long target) throws IOException {
      if (target != position) {
        close();
        in = null;
        position = target;
      }
    }

    @Override
    public int read() throws IOException {
      int value = open().read();
      position += value < 0 ? 0 : 1;
      return value;
    }

    @Override
    public int read(byte[] into, int at, int length) throws IOException {
      int count = open().read(into, at, length);
      position += Math.max(count, 0);
      return count;
    }

    @Override
    public void close() throws IOException {
      IOUtils.close(in);
    }

    private InputStream open() throws IOException {
      try {
        in = in != null ? in : new BufferedInputStream(path.open(position));
        return in;
      } catch (NoSuchFileException | FileNotFoundException e) {
        throw missing(location);
      } catch (StorageException e) {
        // The storage has already retried this read, and Iceberg would retry a metadata file 20
        // more times. Report the failure as a NotFoundException, which Iceberg does not retry.
        if (isTableMetadata(location)) {
          throw new NotFoundException(e, "%s cannot be read", location);
        }
        throw e;
      }
    }
  }

  private record Output(StoragePath path, String location) implements OutputFile {
    @Override
    public PositionOutputStream create() {
      return Uncheck.get(() -> new Writer(path.newFile()));
    }

    @Override
    public PositionOutputStream createOrOverwrite() {
      // Iceberg calls this in case an earlier attempt left a file at this location. Every file gets
      // a unique name, so there is never a file to overwrite.
      return create();
    }

    @Override
    public InputFile toInputFile() {
      return new Input(path, location, -1);
    }
  }

  private static final class Writer extends PositionOutputStream {
    private final dev.joist.core.storage.OutputFile file;
    private final OutputStream out;
    private long position;
    private boolean closed;

    Writer(dev.joist.core.storage.OutputFile file) throws IOException {
      this.file = file;
      out = new BufferedOutputStream(file.stream());
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public void write(int value) throws IOException {
      out.write(value);
      position++;
    }

    @Override
    public void write(byte[] bytes, int at, int length) throws IOException {
      out.write(bytes, at, length);
      position += length;
    }

    @Override
    public void close() throws IOException {
      if (!closed) {
        closed = true;
        try (file) {
          out.flush();
          file.finish();
        }
      }
    }
  }
}
