/**
 * The rules that the validator adds to those of the inference module, one to a file, and the
 * classes that choose which rules run and which are allowed.
 */
@NullMarked
package dev.joist.validator.internal.rules;

import org.jspecify.annotations.NullMarked;
