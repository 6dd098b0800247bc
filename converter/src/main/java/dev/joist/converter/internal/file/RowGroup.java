package dev.joist.converter.internal.file;

import dev.joist.converter.internal.column.Column;
import java.util.Map;

/** The rows of some chunks, and those of their columns that are in the file. */
public record RowGroup(long rows, Map<Column, StoredChunk> chunks) {}
