package dev.joist.converter.internal.decode;

import dev.joist.converter.column.Physical;

/**
 * What the pages of a leaf column look like in a file.
 *
 * @param definition the definition level of a value that is not null
 * @param repetition the highest repetition level, which is the number of lists and maps above the
 *     column
 */
public record StoredLeaf(Physical physical, int definition, int repetition) {}
