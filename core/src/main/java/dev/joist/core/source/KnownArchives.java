package dev.joist.core.source;

import dev.joist.core.storage.PathInfo;
import java.io.IOException;

/**
 * Lets a caller skip the archives that it has already read. This saves listing their contents,
 * which can require reading the whole archive.
 */
public interface KnownArchives {
  KnownArchives NONE = (archive, choice) -> false;

  /**
   * Returns true if the caller needs none of the files in this archive. The archive is then not
   * opened.
   *
   * @param choice the include globs that select files inside the archive, as text; equal sets of
   *     globs give equal text
   */
  boolean has(PathInfo archive, String choice) throws IOException;
}
