package dev.joist.converter.internal.page;

import java.io.IOException;
import java.io.OutputStream;

/**
 * One column of one row group, ready to write, once.
 *
 * @param dictionaryPage empty if there is none
 */
public record EncodedChunk(Blocks dictionaryPage, Blocks dataPages, ChunkSummary summary) {
  public void drainTo(OutputStream out) throws IOException {
    dictionaryPage.drainTo(out);
    dataPages.drainTo(out);
  }
}
