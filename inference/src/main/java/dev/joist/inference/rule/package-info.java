/**
 * The interface of a rule, the core rules, and the code that applies rules to what a scan found.
 * For Joist's own modules.
 */
@NullMarked
package dev.joist.inference.rule;

import org.jspecify.annotations.NullMarked;
