/**
 * Turns input files and streams into chunks of about 1 MiB for worker threads to parse. This
 * package undoes compression and character encoding, cuts the bytes between records, and finds the
 * records inside the lists and objects that surround them.
 */
@NullMarked
package dev.joist.core.chunk;

import org.jspecify.annotations.NullMarked;
