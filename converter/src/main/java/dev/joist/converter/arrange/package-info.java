/** Primary keys and partitions, for more rows than memory holds. */
@NullMarked
package dev.joist.converter.arrange;

import org.jspecify.annotations.NullMarked;
