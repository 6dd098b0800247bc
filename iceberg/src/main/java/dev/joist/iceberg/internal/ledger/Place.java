package dev.joist.iceberg.internal.ledger;

import dev.joist.core.storage.LocalStorage;
import dev.joist.core.storage.Storage;
import dev.joist.core.storage.StoragePath;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;

/**
 * The name by which a table's {@link Ledger} identifies a file: its URI. For an archive member, the
 * archive's URI is followed by a line break and the member's name. If an archive has the same name
 * more than once, each repeat is followed by a NUL and its number, starting at 2.
 */
public record Place(String uri) {
  /** The place of every stream, since a stream has no URI. */
  static final Place NONE = new Place("");

  /** Returns the archive's place if this is an archive member, and otherwise this place. */
  Place file() {
    return isMember() ? new Place(uri.substring(0, uri.indexOf('\n'))) : this;
  }

  boolean isMember() {
    return uri.indexOf('\n') >= 0;
  }

  /**
   * Returns everything before the file's name, including the last separator. An archive counts as a
   * directory.
   */
  String directory() {
    return uri.substring(0, Math.max(uri.lastIndexOf('/'), uri.lastIndexOf('\n')) + 1);
  }

  String name() {
    return uri.substring(directory().length());
  }

  Place withName(String name) {
    return new Place(directory() + name);
  }

  /**
   * Returns the storage path of this file or its archive. Hadoop reaches {@code s3:} as {@code
   * s3a:}, so the scheme is spelled as in {@code neighbour}, another path of the input.
   */
  StoragePath path(Storage storage, StoragePath neighbour) throws IOException {
    String file = file().uri;
    if (file.startsWith("file:")) {
      return LocalStorage.HERE.path(Path.of(URI.create(file)));
    }
    return storage.locate(
        schemeOf(file).equals(schemeOf(neighbour.identity()))
            ? schemeOf(neighbour.location()) + file.substring(schemeOf(file).length())
            : file);
  }

  private static String schemeOf(String uri) {
    return uri.substring(0, uri.indexOf(':') + 1);
  }
}
