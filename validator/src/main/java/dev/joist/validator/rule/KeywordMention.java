package dev.joist.validator.rule;

import dev.joist.inference.FieldPath;
import java.io.Serializable;

/**
 * One occurrence of a JSON Schema keyword that has no effect, such as the misspelled {@code
 * maximun}.
 *
 * @param path the field whose schema has the keyword
 * @param file the schema file in which the keyword occurs
 */
public record KeywordMention(
    FieldPath path, String file, long line, long column, String message, String fix)
    implements Serializable {}
