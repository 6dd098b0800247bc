/** The subcommands, one class each, and the classes that route and guard their output files. */
@NullMarked
package dev.joist.cli.internal.commands;

import org.jspecify.annotations.NullMarked;
