/** What a loader holds, so that the Spark module can run it on a cluster. */
@NullMarked
package dev.joist.iceberg.settings;

import org.jspecify.annotations.NullMarked;
