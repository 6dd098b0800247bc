package dev.joist.converter.internal.page;

import java.util.List;

/** One column of one row group, ready to write: each page with its header, in order. */
public record EncodedChunk(List<byte[]> pages, ChunkSummary summary) {}
