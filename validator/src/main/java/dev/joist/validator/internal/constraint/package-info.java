/**
 * Checks records against a contract (a JSON Schema) and declared types. Types, nulls and keys are
 * checked directly on the tape, the flat list of parsed tokens. A value is turned into a Jackson
 * tree for json-schema-validator only if it has other keywords, such as {@code minimum}.
 */
@NullMarked
package dev.joist.validator.internal.constraint;

import org.jspecify.annotations.NullMarked;
