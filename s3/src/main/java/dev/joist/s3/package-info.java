/**
 * Lets Joist read and write Amazon S3 and S3-compatible stores through {@code s3://} names. The
 * package has no API of its own.
 */
@NullMarked
package dev.joist.s3;

import org.jspecify.annotations.NullMarked;
