package dev.joist.cli.commands;

import dev.joist.cli.options.Arguments;
import dev.joist.cli.options.Usage;
import dev.joist.cli.terminal.Terminal;
import dev.joist.core.text.Quoting;
import dev.joist.core.text.Words;
import dev.joist.inference.JoistException;
import dev.joist.validator.Change;
import dev.joist.validator.Contract;
import java.util.List;
import java.util.Set;

/** {@code joist diff} */
final class Diff implements Command {
  @Override
  public Usage usage() {
    return new Usage(
        "diff",
        "OLD NEW",
        "Compare two contracts, and fail if a change is breaking",
        Set.of(),
        List.of("joist diff samples/orders.schema.json samples/orders-next.schema.json"));
  }

  @Override
  public boolean run(Arguments arguments, Terminal terminal) {
    if (arguments.operands().size() != 2) {
      throw new JoistException("diff takes two contracts: the old one, then the new");
    }
    List<Contract> contracts =
        arguments.operands().stream()
            .map(arguments.directory()::resolve)
            .map(Contract::read)
            .toList();
    List<Change> changes = contracts.get(0).changesTo(contracts.get(1));
    StringBuilder out = new StringBuilder();
    for (Change change : changes) {
      String subject = change.path().isRoot() ? "the record" : change.path().toString();
      out.append(change.breaking() ? "breaking    " : "compatible  ")
          .append(Quoting.printable(subject + ": " + change.description()))
          .append('\n');
    }
    long breaking = changes.stream().filter(Change::breaking).count();
    terminal
        .out()
        .print(
            changes.isEmpty()
                ? "no changes\n"
                : out
                    + "\n"
                    + Words.count(changes.size(), "change")
                    + ", "
                    + Words.number(breaking)
                    + " of them breaking\n");
    return breaking == 0;
  }
}
