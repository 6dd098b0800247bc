package dev.joist.iceberg.internal.ledger;

import dev.joist.core.storage.LocalStorage;
import dev.joist.core.storage.Storage;
import dev.joist.core.storage.StoragePath;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;

/**
 * The name by which a ledger knows a file: its URI, and for a member of an archive a line break and
 * the member's name. An archive can have a name twice; the second is followed by a NUL and its
 * turn.
 */
public record Place(String uri) {
  /** That of a stream. */
  static final Place NONE = new Place("");

  /** Returns the file that it is, or the archive that it lies in. */
  Place file() {
    return isMember() ? new Place(uri.substring(0, uri.indexOf('\n'))) : this;
  }

  boolean isMember() {
    return uri.indexOf('\n') >= 0;
  }

  /** Returns all before its name, with the last separator. An archive counts as a directory. */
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
   * Returns the path of its file. Hadoop reaches {@code s3:} as {@code s3a:}, so a neighbour says
   * how.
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
