/** The options, their help, and how they become the library's settings. */
@NullMarked
package dev.joist.cli.internal.options;

import org.jspecify.annotations.NullMarked;
