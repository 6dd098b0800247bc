package dev.joist.s3;

import dev.joist.core.storage.ScratchFile;
import java.io.InputStream;

/** What one request sends. It is read again for each retry. */
interface Body {
  long size();

  InputStream open();

  default boolean isInMemory() {
    return false;
  }

  /** Says that it is not read again. */
  default void release() {}

  /** A part of a file on disk. */
  record OfDraft(ScratchFile draft, long start, long size) implements Body {
    @Override
    public InputStream open() {
      return draft.read(start, start + size);
    }
  }
}
