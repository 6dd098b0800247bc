package dev.joist.cli.internal.commands;

import dev.joist.cli.internal.options.Arguments;
import dev.joist.cli.internal.options.Flag;
import dev.joist.cli.internal.options.Setting;
import dev.joist.cli.internal.options.Usage;
import dev.joist.cli.terminal.Terminal;
import dev.joist.core.text.Quoting;
import dev.joist.core.text.Words;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.validator.Change;
import dev.joist.validator.Contract;
import dev.joist.validator.Direction;
import dev.joist.validator.ReportFormat;
import java.util.List;
import java.util.Set;

/** {@code joist diff}: compares two contracts (JSON Schemas), and fails on a breaking change. */
final class Diff implements Command {
  @Override
  public Usage usage() {
    return new Usage(
        "diff",
        "OLD NEW",
        "Compare two contracts, and fail if a change is breaking",
        Set.of(Flag.DIRECTION, Flag.CONFIG, Flag.REPORT),
        List.of(
            "joist diff samples/orders.schema.json samples/orders-next.schema.json",
            "joist diff samples/orders.schema.json samples/orders-next.schema.json --direction forward --report json"));
  }

  @Override
  public boolean run(Arguments arguments, Terminal terminal) {
    if (arguments.operands().size() != 2) {
      throw new JoistException("diff takes two contracts: the old one, then the new");
    }
    List<Contract> contracts =
        arguments.operands().stream()
            .map(name -> new Setting(name, "", arguments.directory()).path())
            .map(Contract::read)
            .toList();
    List<Change> changes =
        contracts
            .get(0)
            .changesTo(contracts.get(1), arguments.choice(Flag.DIRECTION, Direction.BACKWARD));
    OutputGuard guard = new OutputGuard(List.of());
    contracts.forEach(contract -> contract.files().forEach(guard::protect));
    Result result = Change.asResult(changes, arguments.operands().get(1));
    new TextOutputs(arguments, terminal, guard)
        .report(
            /* mainProduct= */ true,
            (format, style) ->
                format == ReportFormat.TEXT ? text(changes) : format.render(result, style));
    return result.ok();
  }

  private static String text(List<Change> changes) {
    StringBuilder out = new StringBuilder();
    for (Change change : changes) {

      out.append(change.breaking() ? "breaking    " : "compatible  ")
          .append(Quoting.printable(change.sentence()))
          .append('\n');
    }
    long breaking = changes.stream().filter(Change::breaking).count();
    return changes.isEmpty()
        ? "no changes\n"
        : out
            + "\n"
            + Words.count(changes.size(), "change")
            + ", "
            + Words.number(breaking)
            + " of them breaking\n";
  }
}
