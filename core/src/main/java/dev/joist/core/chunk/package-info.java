/**
 * Splits input files and streams into chunks of about 1 MiB, which worker threads parse in
 * parallel. The input is decompressed, converted to UTF-8, and split at record boundaries. This
 * package also finds records that are nested in an outer list or object, as in <code>
 * {"data": [...]}</code>.
 */
@NullMarked
package dev.joist.core.chunk;

import org.jspecify.annotations.NullMarked;
