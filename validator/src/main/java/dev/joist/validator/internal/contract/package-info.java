/**
 * Reads a contract, which is a JSON Schema, in three steps: load its files, build one tree with no
 * references, and derive one type for each field. This package also loosens a contract to fit new
 * data, and compares two contracts.
 */
@NullMarked
package dev.joist.validator.internal.contract;

import org.jspecify.annotations.NullMarked;
