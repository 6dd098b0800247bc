/**
 * Helpers for the text of messages: quoting, numbers and lists, names of options, and suggestions
 * for misspelled names.
 */
@NullMarked
package dev.joist.core.text;

import org.jspecify.annotations.NullMarked;
