/** The rules beyond those of inference, one a file, and the profiles that choose among them. */
@NullMarked
package dev.joist.validator.internal.rules;

import org.jspecify.annotations.NullMarked;
