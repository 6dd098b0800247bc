/** Amazon S3, and stores that are compatible with it, as a storage. It has no API of its own. */
@NullMarked
package dev.joist.s3;

import org.jspecify.annotations.NullMarked;
