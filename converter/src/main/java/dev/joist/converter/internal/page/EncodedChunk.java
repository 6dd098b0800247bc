package dev.joist.converter.internal.page;

import java.io.IOException;
import java.io.OutputStream;

/**
 * An encoded column chunk: one column of one row group. It can be written only once, because
 * writing gives up its memory.
 *
 * @param dictionaryPage empty if there is none
 */
public record EncodedChunk(Blocks dictionaryPage, Blocks dataPages, ChunkSummary summary) {
  public void drainTo(OutputStream out) throws IOException {
    dictionaryPage.drainTo(out);
    dataPages.drainTo(out);
  }
}
