/**
 * The subcommands, one class each, and the classes that decide where output goes and stop it from
 * overwriting input.
 */
@NullMarked
package dev.joist.cli.internal.commands;

import org.jspecify.annotations.NullMarked;
