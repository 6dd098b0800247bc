/**
 * The interface of a rule, the core rules, and the code that applies rules to what a scan found.
 * Only Joist's own modules should use this package.
 */
@NullMarked
package dev.joist.inference.rule;

import org.jspecify.annotations.NullMarked;
