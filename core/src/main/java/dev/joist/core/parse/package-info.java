/**
 * Parses the bytes of one record into a tape, a flat list of tokens. A fast byte scanner handles
 * ordinary strict JSON. Jackson parses whatever the scanner declines, and is the source of every
 * syntax error.
 */
@NullMarked
package dev.joist.core.parse;

import org.jspecify.annotations.NullMarked;
