package dev.joist.cli.internal.options;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * How a command is called.
 *
 * @param operands what follows its name, for the usage line
 * @param examples whole command lines
 */
public record Usage(
    String name, String operands, String summary, Set<Flag> flags, List<String> examples) {
  /** Adds the options that every command has. */
  public Usage {
    Set<Flag> all = EnumSet.of(Flag.DEBUG, Flag.HELP);
    all.addAll(flags);
    flags = all;
  }
}
