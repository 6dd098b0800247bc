package dev.joist.cli.internal.commands;

import dev.joist.cli.internal.options.Arguments;
import dev.joist.cli.internal.options.CheckOptions;
import dev.joist.cli.internal.options.Usage;
import dev.joist.cli.terminal.Terminal;
import dev.joist.converter.Converter;
import dev.joist.converter.DataSet;
import dev.joist.converter.pipeline.Engine;
import dev.joist.inference.Result;
import java.util.List;

/** {@code joist validate}: checks every record and reports the findings, but writes no data. */
record Validate(Engine engine) implements Command {
  @Override
  public Usage usage() {
    return new Usage(
        "validate",
        "[INPUT]...",
        "Check every record, and report every fault",
        CheckOptions.and(),
        List.of(
            "joist validate samples/orders-faulty.jsonl",
            "joist validate --config samples/shop/joist.yaml",
            "joist validate samples/orders.jsonl --unique id --min-rows 3",
            "joist validate samples/orders-faulty.jsonl --profile lenient --report json",
            "joist validate samples/orders.jsonl --schema samples/orders.schema.json --report html=report.html",
            "joist validate samples/stations.json --records stations --profile drill"));
  }

  @Override
  public boolean run(Arguments arguments, Terminal terminal) {
    CommandContext context =
        arguments.runsDataSets()
            ? CommandContext.ofDataSets(arguments, terminal, engine, /* needed= */ null)
            : new CommandContext(arguments, terminal, engine);
    Result result =
        arguments.runsDataSets()
            ? context.runAll(DataSet::validateAll)
            : context.run(Converter::validate);
    context.texts().report(result, /* mainProduct= */ true);
    return CommandContext.passed(result);
  }

  @Override
  public boolean runsDataSets() {
    return true;
  }
}
