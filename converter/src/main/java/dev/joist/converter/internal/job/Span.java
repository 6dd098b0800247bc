package dev.joist.converter.internal.job;

import dev.joist.converter.internal.file.RowGroup;
import dev.joist.inference.Type;
import java.util.List;

/**
 * A row group as the first pass left it.
 *
 * @param schema the schema of the input up to its end
 * @param checksums one for each chunk of input that it covers
 */
record Span(RowGroup group, Type.Struct schema, List<Integer> checksums) {}
