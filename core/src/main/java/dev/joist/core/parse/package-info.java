/**
 * Parses the bytes of one record into a tape, a flat list of tokens. A fast byte scanner handles
 * ordinary strict JSON. When the scanner gives up, Jackson parses the record instead. The scanner
 * itself never reports a syntax error.
 */
@NullMarked
package dev.joist.core.parse;

import org.jspecify.annotations.NullMarked;
