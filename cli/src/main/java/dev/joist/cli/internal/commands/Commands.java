package dev.joist.cli.internal.commands;

import dev.joist.converter.pipeline.Engine;
import java.util.List;

/** Lists all subcommands, in the order in which the help shows them. */
public final class Commands {
  private Commands() {}

  public static List<Command> all(Engine engine) {
    return List.of(
        new Convert(engine),
        new LoadTable(engine),
        new Validate(engine),
        new Infer(engine),
        new Cat(engine),
        new Inspect(),
        new ShowTableStatus(engine),
        new CompactTable(engine),
        new RebuildTable(engine),
        new RollBackTable(engine),
        new Diff(),
        new Suggest(),
        new Reshape(),
        new Explain(),
        new PrintConfigSchema());
  }
}
