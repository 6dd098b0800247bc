package dev.joist.s3;

import dev.joist.core.storage.ScratchFile;
import java.io.InputStream;

/**
 * The bytes that one upload request sends. Each retry of the request opens and reads them again.
 */
interface Body {
  long size();

  InputStream open();

  default boolean isInMemory() {
    return false;
  }

  /** Frees the body's memory. The body must not be read afterwards. */
  default void release() {}

  /** A range of bytes of a local scratch file. */
  record OfDraft(ScratchFile draft, long start, long size) implements Body {
    @Override
    public InputStream open() {
      return draft.read(start, start + size);
    }
  }
}
