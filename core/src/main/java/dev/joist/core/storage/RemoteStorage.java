package dev.joist.core.storage;

import java.util.List;

/**
 * A storage whose names start with a scheme, such as {@code s3://}. Implementations are found
 * through {@code ServiceLoader}.
 */
public interface RemoteStorage extends Storage {
  /**
   * Returns the schemes that this storage handles. The first is the usual one, which messages show.
   */
  List<String> schemes();
}
