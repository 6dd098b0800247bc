/** One command a file, and where their texts go. */
@NullMarked
package dev.joist.cli.internal.commands;

import org.jspecify.annotations.NullMarked;
