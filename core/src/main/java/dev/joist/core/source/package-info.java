/**
 * Expands the files, directories, archives and globs that a user names as input into the list of
 * files to read.
 */
@NullMarked
package dev.joist.core.source;

import org.jspecify.annotations.NullMarked;
