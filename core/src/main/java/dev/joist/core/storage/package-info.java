/** Where files are kept: how to list and read them, and how to write one that appears whole. */
@NullMarked
package dev.joist.core.storage;

import org.jspecify.annotations.NullMarked;
