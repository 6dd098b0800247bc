/**
 * Checks records against declarations. Types, nulls and keys are checked on the tape; only values
 * under other keywords become trees for the validator library.
 */
@NullMarked
package dev.joist.validator.internal.constraint;

import org.jspecify.annotations.NullMarked;
