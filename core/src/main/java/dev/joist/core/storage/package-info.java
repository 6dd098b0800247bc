/**
 * Abstracts over local and remote storage: listing and reading files, and writing outputs that
 * appear whole or not at all.
 */
@NullMarked
package dev.joist.core.storage;

import org.jspecify.annotations.NullMarked;
