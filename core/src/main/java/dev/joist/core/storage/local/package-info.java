/** The storage of this machine, and of any other file system that Java's {@code Path} leads to. */
@NullMarked
package dev.joist.core.storage.local;

import org.jspecify.annotations.NullMarked;
