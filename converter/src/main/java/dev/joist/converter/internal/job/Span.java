package dev.joist.converter.internal.job;

import dev.joist.converter.internal.file.RowGroup;
import dev.joist.inference.Type;

/**
 * A row group as it was first written.
 *
 * @param schema the schema of the input up to its end
 * @param chunks how many chunks of input it covers
 */
record Span(RowGroup group, Type.Struct schema, int chunks) {}
