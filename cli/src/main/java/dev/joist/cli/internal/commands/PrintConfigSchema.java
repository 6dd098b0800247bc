package dev.joist.cli.internal.commands;

import dev.joist.cli.internal.options.Arguments;
import dev.joist.cli.internal.options.ConfigSchema;
import dev.joist.cli.internal.options.Usage;
import dev.joist.cli.terminal.Terminal;
import dev.joist.inference.JoistException;
import java.util.List;
import java.util.Set;

/** {@code joist config-schema}: prints the JSON Schema of {@code joist.yaml}. */
final class PrintConfigSchema implements Command {
  @Override
  public Usage usage() {
    return new Usage(
        "config-schema",
        "",
        "Print the JSON Schema of joist.yaml, for editors",
        Set.of(),
        List.of("joist config-schema"));
  }

  @Override
  public boolean run(Arguments arguments, Terminal terminal) {
    if (!arguments.operands().isEmpty()) {
      throw new JoistException("config-schema takes no input");
    }
    terminal.out().print(ConfigSchema.json());
    return true;
  }
}
