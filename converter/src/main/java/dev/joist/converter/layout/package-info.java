/** Says how rows are arranged: by which partitions, and with which primary key. */
@NullMarked
package dev.joist.converter.layout;

import org.jspecify.annotations.NullMarked;
