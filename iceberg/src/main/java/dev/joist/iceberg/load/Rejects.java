package dev.joist.iceberg.load;

import dev.joist.core.storage.OutputFile;
import dev.joist.core.storage.StoragePath;
import dev.joist.iceberg.catalog.StorageIO;
import dev.joist.iceberg.files.NewFiles;
import dev.joist.iceberg.ledger.Commit;
import dev.joist.iceberg.ledger.Ledger;
import dev.joist.iceberg.ledger.Posting;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * The records that loads set aside. They wait beside the ledger until their load is committed, so
 * that a kill at any moment neither loses nor doubles them.
 */
final class Rejects implements Closeable {

  private static final String SUFFIX = ".rejects";

  private final NewFiles files;
  private final String location;
  private @Nullable OutputFile file;

  Rejects(NewFiles files, String table, Posting posting) {
    this.files = files;
    location = Ledger.directory(table) + "/" + posting.id() + SUFFIX;
  }

  /** Moves those of every committed load to a directory. */
  static void publish(TableMetadata table, Ledger ledger, StorageIO io, StoragePath directory)
      throws IOException {
    StoragePath waiting = io.path(Ledger.directory(table.location()));
    for (StoragePath.Entry entry :
        ledger.files().isEmpty() ? List.<StoragePath.Entry>of() : waiting.list()) {
      Optional<Commit> commit = loadOf(entry.path().fileName()).flatMap(ledger::commit);
      if (commit.isPresent()) {
        move(
            entry.path(),
            directory.resolve(nameOf(commit.get().sequence(), commit.get().snapshot())));
      }
    }
  }

  static String nameOf(long sequence, long snapshot) {
    return String.format(Locale.ROOT, "%08d-%d.jsonl", sequence, snapshot);
  }

  /** Returns the load whose rejects wait under a name. */
  static Optional<String> loadOf(String name) {
    return name.endsWith(SUFFIX)
        ? Optional.of(name.substring(0, name.length() - SUFFIX.length()))
        : Optional.empty();
  }

  /** Returns a stream that makes its file only once there is something to write. */
  OutputStream stream() {
    return new OutputStream() {
      @Override
      public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int at, int length) throws IOException {
        if (length > 0) {
          file = file != null ? file : files.io().path(files.adopt(location)).newFile();
          file.stream().write(bytes, at, length);
        }
      }
    };
  }

  void finish() throws IOException {
    if (file != null) {
      file.finish();
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(file);
  }

  private static void move(StoragePath from, StoragePath to) throws IOException {
    try (InputStream in = from.open(0)) {
      to.replaceWith(in);
    } catch (NoSuchFileException | FileNotFoundException anotherLoaderWasFirst) {
      return;
    }
    from.delete();
  }
}
