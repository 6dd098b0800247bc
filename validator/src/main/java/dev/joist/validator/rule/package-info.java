/** The validator's rules under which other modules report too. For Joist's own modules. */
@NullMarked
package dev.joist.validator.rule;

import org.jspecify.annotations.NullMarked;
