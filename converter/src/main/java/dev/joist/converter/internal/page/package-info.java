/** Encodes one column of one row group as compressed pages, with its dictionary and statistics. */
@NullMarked
package dev.joist.converter.internal.page;

import org.jspecify.annotations.NullMarked;
