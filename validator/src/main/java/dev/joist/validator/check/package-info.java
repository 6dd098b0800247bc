/** What the modules that build on the validator need of it. For Joist's own modules. */
@NullMarked
package dev.joist.validator.check;

import org.jspecify.annotations.NullMarked;
