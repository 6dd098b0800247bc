package dev.joist.cli.internal.commands;

import dev.joist.cli.internal.options.Arguments;
import dev.joist.cli.internal.options.CheckOptions;
import dev.joist.cli.internal.options.Flag;
import dev.joist.cli.internal.options.Setting;
import dev.joist.cli.internal.options.Usage;
import dev.joist.cli.terminal.Terminal;
import dev.joist.converter.pipeline.Engine;
import dev.joist.core.text.Quoting;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import java.util.List;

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
  public boolean run(Arguments arguments, Terminal terminal) {
    Setting output =
        arguments
            .one(Flag.OUTPUT)
            .filter(setting -> !setting.text().isEmpty())
            .orElseThrow(() -> new JoistException("name the Parquet file to write with -o FILE"));
    CommandContext job = new CommandContext(arguments, terminal, engine);
    arguments.one(Flag.REJECTS).ifPresent(rejects -> job.claim(rejects));
    boolean piped = TextOutputs.isStandardOutput(output.text());
    if (!piped) {
      job.claim(output);
    } else if (terminal.out().watched()) {
      throw new JoistException(
          "Parquet is not written to a terminal; pipe it on, or name a file with -o FILE");
    } else if (job.texts().reportsToStandardOutput()) {
      throw new JoistException(
          "standard output is taken by the Parquet file; give the report a file, as in --report json=report.json");
    }
    Result result =
        job.run(
            (converter, input) ->
                piped
                    ? converter.convert(input, terminal.out().stream())
                    : converter.convert(input, output.address()));
    job.texts().report(result, /* mainProduct= */ false);
    if (result.ok() && !piped && !arguments.has(Flag.QUIET)) {
      terminal.err().print("wrote " + Quoting.printable(output.text()) + "\n");
    }
    return result.ok();
  }
}
