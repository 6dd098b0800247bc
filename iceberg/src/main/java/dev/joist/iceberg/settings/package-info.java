/** Exposes a loader's settings, so that the Spark module can run the load on a cluster. */
@NullMarked
package dev.joist.iceberg.settings;

import org.jspecify.annotations.NullMarked;
