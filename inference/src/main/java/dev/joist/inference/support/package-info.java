/**
 * Helpers for programs that, like the command, take names from users, show results, and write files
 * that must appear whole.
 */
@NullMarked
package dev.joist.inference.support;

import org.jspecify.annotations.NullMarked;
