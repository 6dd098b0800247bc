/**
 * Reads a JSON Schema into declarations: its files, then one tree with no references, then one type
 * for each field. Also relaxes a contract, and compares two.
 */
@NullMarked
package dev.joist.validator.internal.contract;

import org.jspecify.annotations.NullMarked;
