package dev.joist.iceberg.internal.ledger;

import dev.joist.core.storage.LocalStorage;
import dev.joist.core.storage.Storage;
import dev.joist.core.storage.StoragePath;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;

/**
 * The URI by which a table's {@link Ledger} (its record of loaded files) identifies a file. For an
 * archive member, the archive's URI is followed by a line break and the member's name. If several
 * members of an archive have the same name, each repeat is followed by a NUL and its number,
 * starting at 2.
 */
public record Place(String uri) {
  /** The value used for every stream, such as standard input, since a stream has no URI. */
  static final Place NONE = new Place("");

  /** Returns the archive's URI if this URI names an archive member, and otherwise this URI. */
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
   * Returns the storage path of this file, or of its archive. The URI's scheme may need respelling,
   * since the ledger may say {@code s3:} where Hadoop needs {@code s3a:}. The right spelling is
   * copied from {@code neighbour}, the path of any input file, if that file is on the same kind of
   * storage.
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
