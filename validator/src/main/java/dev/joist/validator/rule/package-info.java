/**
 * The validator's rules that other modules also use to report findings. For Joist's own modules
 * only.
 */
@NullMarked
package dev.joist.validator.rule;

import org.jspecify.annotations.NullMarked;
