package dev.joist.core.source;

import dev.joist.core.storage.PathInfo;
import java.io.IOException;

/**
 * Lets a caller skip the archives that it has already read. That saves listing them, which can mean
 * reading the whole archive.
 */
public interface KnownArchives {
  KnownArchives NONE = (archive, choice) -> false;

  /**
   * Returns whether the caller needs none of this archive's members, so that the archive is not
   * opened.
   *
   * @param choice identifies the globs that choose the members; the text is the same whenever the
   *     same members would be chosen
   */
  boolean has(PathInfo archive, String choice) throws IOException;
}
