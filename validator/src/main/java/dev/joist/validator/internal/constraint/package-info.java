/**
 * Checks records against a contract (a JSON Schema) and declared types. Types, nulls and keys are
 * checked directly on the tape, the flat list of parsed tokens. Other keywords, such as {@code
 * minimum}, are checked by json-schema-validator, which needs a Jackson tree. A tree is built only
 * for values whose schema has such a keyword.
 */
@NullMarked
package dev.joist.validator.internal.constraint;

import org.jspecify.annotations.NullMarked;
