package dev.joist.cli.internal.options;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Describes a command, for parsing its arguments and for its help.
 *
 * @param operands what follows the command's name in the usage line, such as {@code OLD NEW}
 * @param examples complete command lines, each starting with {@code joist}
 * @param ownTexts the help for those options whose usual text does not suit this command
 */
public record Usage(
    String name,
    String operands,
    String summary,
    Set<Flag> flags,
    List<String> examples,
    Map<Flag, OptionText> ownTexts) {
  /** Adds the options that every command has. */
  public Usage {
    Set<Flag> all = EnumSet.of(Flag.DEBUG, Flag.HELP);
    all.addAll(flags);
    flags = all;
  }

  public Usage(
      String name, String operands, String summary, Set<Flag> flags, List<String> examples) {
    this(name, operands, summary, flags, examples, Map.of());
  }

  /** Returns whether the command reads JSON input. */
  boolean takesInput() {
    return flags.contains(Flag.INCLUDE);
  }

  OptionText textOf(Flag flag) {
    return ownTexts.getOrDefault(flag, flag.text());
  }
}
