/** Where input comes from, once its files have been looked up. For Joist's own modules. */
@NullMarked
package dev.joist.inference.spi.source;

import org.jspecify.annotations.NullMarked;
