/** The process's streams, and what changes when a person is watching them. */
@NullMarked
package dev.joist.cli.terminal;

import org.jspecify.annotations.NullMarked;
