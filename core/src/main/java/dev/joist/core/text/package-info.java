/** Names, numbers and small JSON documents, as people type and read them. */
@NullMarked
package dev.joist.core.text;

import org.jspecify.annotations.NullMarked;
