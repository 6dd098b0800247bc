package dev.joist.cli.internal.commands;

import dev.joist.cli.internal.options.Arguments;
import dev.joist.cli.internal.options.Usage;
import dev.joist.cli.terminal.Terminal;
import dev.joist.inference.JoistException;
import dev.joist.validator.Rules;
import java.util.List;
import java.util.Set;

/** {@code joist explain}: lists the validation rules, or describes one rule. */
final class Explain implements Command {
  @Override
  public Usage usage() {
    return new Usage(
        "explain",
        "[RULE]",
        "List the rules, or explain one with examples and fixes",
        Set.of(),
        List.of("joist explain union", "joist explain"));
  }

  @Override
  public boolean run(Arguments arguments, Terminal terminal) {
    List<String> rules = arguments.operands();
    if (rules.size() > 1) {
      throw new JoistException("explain takes one rule");
    }
    terminal
        .out()
        .print(rules.isEmpty() ? Rules.overview() : Rules.explain(Rules.named(rules.get(0))));
    return true;
  }
}
