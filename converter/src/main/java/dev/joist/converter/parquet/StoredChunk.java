package dev.joist.converter.parquet;

import dev.joist.converter.internal.page.ChunkSummary;

/** A column chunk, and where in its file it starts. */
record StoredChunk(long offset, ChunkSummary summary) {
  long dataOffset() {
    return offset + summary.dictionaryBytes();
  }

  long end() {
    return offset + summary.storedBytes();
  }
}
