package dev.joist.cli.commands;

import java.util.List;

/** The commands, in the order of the help. */
public final class Commands {
  private Commands() {}

  public static List<Command> all() {
    return List.of(
        new Convert(),
        new Validate(),
        new Infer(),
        new Diff(),
        new Suggest(),
        new Reshape(),
        new Explain());
  }
}
