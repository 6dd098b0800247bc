package dev.joist.iceberg.internal.maintenance;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.storage.StoragePath;
import dev.joist.iceberg.internal.catalog.CatalogConnection;
import dev.joist.iceberg.internal.commit.TableState;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Optional;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;

/** The file {@code version-hint.text}, which lets readers open a table by its directory. */
public final class VersionHint {
  private VersionHint() {}

  /** Updates the hint, if the table's catalog is of a kind that has one. */
  public static void update(TableState table) throws IOException {
    if (table.metadata() != null && table.connection().wantsVersionHint()) {
      writeHint(table.connection(), table.metadata());
    }
  }

  /**
   * Points {@code version-hint.text} at the current metadata file. A slow loader could overwrite a
   * newer hint with an older one, so each loader reads the table again after writing and repeats if
   * needed.
   */
  private static void writeHint(CatalogConnection connection, TableMetadata metadata)
      throws IOException {
    StoragePath file = connection.io().path(metadata.metadataFileLocation());
    StoragePath hint = file.parent().resolve("version-hint.text");
    byte[] stem = file.fileName().replaceFirst("\\.metadata\\.json$", "").getBytes(UTF_8);
    if (hint.stat().isPresent()) {
      try (InputStream in = hint.open(0)) {
        if (Arrays.equals(in.readAllBytes(), stem)) {
          return;
        }
      }
    }
    // Several tables may share a directory, but the directory has only one hint file. Only the
    // table that the directory is named after writes the hint, since a reader who opens the
    // directory expects that table.
    if (!connection.isAtHome(metadata) && !connection.neighboursOf(metadata).isEmpty()) {
      return;
    }
    hint.replaceWith(new ByteArrayInputStream(stem), /* isPrivate= */ false);
    Optional<TableOperations> latest = connection.find();
    if (latest.isPresent()) {
      writeHint(connection, latest.get().current());
    }
  }
}
