/** Where the files of a conversion go, and how they appear together. */
@NullMarked
package dev.joist.converter.sink;

import org.jspecify.annotations.NullMarked;
