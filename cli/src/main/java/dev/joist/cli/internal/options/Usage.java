package dev.joist.cli.internal.options;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * Describes a command, for parsing its arguments and for its help.
 *
 * @param operands what follows the command's name in the usage line, such as {@code OLD NEW}
 * @param examples complete command lines, each starting with {@code joist}
 */
public record Usage(
    String name, String operands, String summary, Set<Flag> flags, List<String> examples) {
  /** Adds the options that every command has. */
  public Usage {
    Set<Flag> all = EnumSet.of(Flag.DEBUG, Flag.HELP);
    all.addAll(flags);
    flags = all;
  }

  /** Returns whether the command reads JSON input. */
  boolean takesInput() {
    return flags.contains(Flag.INCLUDE);
  }
}
