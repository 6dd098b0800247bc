package dev.joist.cli.internal.commands;

import dev.joist.cli.internal.options.Arguments;
import dev.joist.cli.internal.options.CheckOptions;
import dev.joist.cli.internal.options.Flag;
import dev.joist.cli.internal.options.Setting;
import dev.joist.cli.internal.options.Usage;
import dev.joist.cli.terminal.Terminal;
import dev.joist.converter.DataSet;
import dev.joist.converter.pipeline.Engine;
import dev.joist.core.text.Quoting;
import dev.joist.core.text.Words;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** {@code joist convert}: checks every record and, if the input passes, writes Parquet. */
record Convert(Engine engine) implements Command {
  @Override
  public Usage usage() {
    return new Usage(
        "convert",
        "INPUT... -o FILE",
        "Check every record and, if all pass, write them to Parquet",
        CheckOptions.and(Flag.OUTPUT, Flag.OVERWRITE, Flag.COMPRESSION),
        List.of(
            "joist convert samples/orders.jsonl -o orders.parquet",
            "joist convert samples/orders-faulty.jsonl -o kept.parquet --profile lenient",
            "joist convert 'samples/s*.json' --records stations -o stations.parquet --compression zstd"));
  }

  @Override
  public boolean runsDataSets() {
    return true;
  }

  @Override
  public boolean run(Arguments arguments, Terminal terminal) {
    if (arguments.runsDataSets()) {
      return convertDataSets(arguments, terminal);
    }
    Setting output =
        arguments
            .one(Flag.OUTPUT)
            .filter(setting -> !setting.text().isEmpty())
            .orElseThrow(() -> new JoistException("name the Parquet file to write with -o FILE"));
    CommandContext context = new CommandContext(arguments, terminal, engine);
    arguments.one(Flag.REJECTS).ifPresent(context::claim);
    boolean piped = TextOutputs.isStandardOutput(output.text());
    if (!piped) {
      context.claim(output);
    } else if (terminal.out().watched()) {
      throw new JoistException(
          "Parquet is not written to a terminal; pipe it on, or name a file with -o FILE");
    } else if (context.texts().reportsToStandardOutput()) {
      throw new JoistException(
          "standard output is taken by the Parquet file; give the report a file, as in --report json=report.json");
    }
    Result result =
        context.run(
            (converter, input) ->
                piped
                    ? converter.convert(input, terminal.out().stream())
                    : converter.convert(input, output.address()));
    context.texts().report(result, /* mainProduct= */ false);
    if (!piped) {
      printOutcome(result, arguments, terminal);
    }
    return result.ok();
  }

  private boolean convertDataSets(Arguments arguments, Terminal terminal) {
    CommandContext context = CommandContext.ofDataSets(arguments, terminal, engine, Flag.OUTPUT);
    List<Setting> outputs = new ArrayList<>();
    for (Job job : context.jobs()) {
      Setting output = job.arguments().one(Flag.OUTPUT).orElseThrow();
      if (output.text().isEmpty() || TextOutputs.isStandardOutput(output.text())) {
        throw new JoistException("a data set is written to a file; name it with -o FILE");
      }
      job.arguments().one(Flag.REJECTS).ifPresent(context::claim);
      context.claim(output);
      outputs.add(output);
    }
    Result result =
        context.runAll(
            dataSets ->
                DataSet.convertAll(
                    IntStream.range(0, outputs.size())
                        .mapToObj(
                            i ->
                                outputs
                                    .get(i)
                                    .read(
                                        any ->
                                            dataSets.get(i).withOutput(outputs.get(i).address())))
                        .toList()));
    context.texts().report(result, /* mainProduct= */ false);
    for (int i = 0; i < outputs.size(); i++) {
      Arguments own = context.jobs().get(i).arguments();
      result.parts().get(i).result().ifPresent(part -> printOutcome(part, own, terminal));
    }
    return CommandContext.passed(result);
  }

  private static void printOutcome(Result result, Arguments arguments, Terminal terminal) {
    if (!result.ok() || arguments.has(Flag.QUIET)) {
      return;
    }
    Setting output = arguments.one(Flag.OUTPUT).orElseThrow();
    if (!arguments.has(Flag.SPLIT_BY)) {
      terminal.err().print(outcome(output, result));
    }
    result
        .parts()
        .forEach(
            part ->
                terminal
                    .err()
                    .print(
                        outcome(output.ofPart(part.nameInPaths()), part.result().orElseThrow())));
  }

  private static String outcome(Setting output, Result result) {
    int files = result.outputs().size();
    return "wrote "
        + Quoting.printable(output.text())
        + ": "
        + Words.count(result.rows().orElseThrow().kept(), "row")
        + ", "
        + Words.count(result.schema().orElseThrow().fields().size(), "column")
        + ", "
        + Words.count(result.outputs().stream().mapToLong(Result.Output::bytes).sum(), "byte")
        + (files > 1 ? " in " + Words.count(files, "file") : "")
        + "\n";
  }
}
