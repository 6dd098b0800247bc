package dev.joist.core.source;

import dev.joist.core.storage.PathInfo;
import java.io.IOException;

/** Lets a caller keep an archive shut, since listing one can mean reading all of it. */
public interface KnownArchives {
  KnownArchives NONE = (archive, choice) -> false;

  /**
   * Returns whether none of an archive's members is wanted.
   *
   * @param choice the same text whenever the same members would be chosen
   */
  boolean has(PathInfo archive, String choice) throws IOException;
}
