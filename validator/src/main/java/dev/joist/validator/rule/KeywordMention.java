package dev.joist.validator.rule;

import dev.joist.inference.FieldPath;
import java.io.Serializable;

/**
 * A keyword of a contract that checks nothing.
 *
 * @param path the field whose schema has the keyword
 * @param file the document of the contract
 */
public record KeywordMention(
    FieldPath path, String file, long line, long column, String message, String fix)
    implements Serializable {}
