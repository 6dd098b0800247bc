/** Files that appear whole or not at all. For Joist's own modules. */
@NullMarked
package dev.joist.inference.spi.file;

import org.jspecify.annotations.NullMarked;
