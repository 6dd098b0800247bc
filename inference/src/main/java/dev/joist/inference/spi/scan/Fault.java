package dev.joist.inference.spi.scan;

import dev.joist.inference.FieldPath;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.spi.shape.Sighting;

/**
 * One record's breach of one rule.
 *
 * @param cause what is wrong, without any data value
 * @param halts whether the rest of the file could not be read
 */
public record Fault(
    RuleDoc rule, FieldPath path, String cause, String fix, Sighting where, boolean halts) {}
