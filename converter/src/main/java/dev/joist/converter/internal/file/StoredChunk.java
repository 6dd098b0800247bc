package dev.joist.converter.internal.file;

import dev.joist.converter.internal.page.ChunkSummary;

/** A column chunk, and where in its file it starts. */
public record StoredChunk(long offset, ChunkSummary summary) {}
