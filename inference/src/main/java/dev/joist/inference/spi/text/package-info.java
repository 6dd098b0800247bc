/** Text for people and programs: paths, quoting, counts and JSON. For Joist's own modules. */
@NullMarked
package dev.joist.inference.spi.text;

import org.jspecify.annotations.NullMarked;
