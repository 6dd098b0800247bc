/** What a rule is, and how rules turn evidence into a verdict. For Joist's own modules. */
@NullMarked
package dev.joist.inference.rule;

import org.jspecify.annotations.NullMarked;
