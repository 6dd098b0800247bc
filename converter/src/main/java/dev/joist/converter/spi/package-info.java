/** What a conversion on several machines shares with one on this. For Joist's own modules. */
@NullMarked
package dev.joist.converter.spi;

import org.jspecify.annotations.NullMarked;
