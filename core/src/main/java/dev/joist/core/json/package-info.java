/**
 * Small JSON documents, such as contracts and reports, as maps and lists. Records go onto a tape
 * instead.
 */
@NullMarked
package dev.joist.core.json;

import org.jspecify.annotations.NullMarked;
