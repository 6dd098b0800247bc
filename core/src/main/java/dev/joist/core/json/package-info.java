/**
 * Reads and prints small JSON documents, such as contracts and reports, as maps and lists. Input
 * records do not pass through here; they are parsed into a flat list of tokens, the tape.
 */
@NullMarked
package dev.joist.core.json;

import org.jspecify.annotations.NullMarked;
