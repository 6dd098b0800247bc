package dev.joist.core.storage;

import java.util.List;

/**
 * A {@link Storage} whose file names start with a scheme, such as {@code s3://}. Implementations
 * are found through {@code ServiceLoader}.
 */
public interface RemoteStorage extends Storage {
  /**
   * Returns the schemes that this storage handles. The first scheme in the list is the usual one,
   * and messages show only that scheme.
   */
  List<String> schemes();

  /** Returns this storage as a reader without credentials sees it. */
  Storage anonymous();
}
