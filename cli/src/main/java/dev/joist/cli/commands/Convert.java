package dev.joist.cli.commands;

import dev.joist.cli.options.Arguments;
import dev.joist.cli.options.CheckOptions;
import dev.joist.cli.options.Flag;
import dev.joist.cli.options.Setting;
import dev.joist.cli.options.Usage;
import dev.joist.cli.terminal.Terminal;
import dev.joist.converter.Codec;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.support.Quoting;
import java.util.List;

/** {@code joist convert} */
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
            .filter(setting -> !setting.text().isEmpty() && !setting.text().equals("-"))
            .orElseThrow(() -> new JoistException("name the Parquet file to write with -o FILE"));
    Engine.Target target =
        new Engine.Target(
            output,
            arguments.one(Flag.REJECTS),
            arguments.choice(Flag.COMPRESSION, Codec.SNAPPY),
            arguments.has(Flag.OVERWRITE));
    Job job = new Job(arguments, terminal, engine);
    job.claim(output.path());
    target.rejects().ifPresent(rejects -> job.claim(rejects.path()));
    Result result = job.run((validator, input) -> engine.convert(validator, input, target));
    job.report(result, /* mainProduct= */ false);
    if (result.ok()) {
      terminal.err().print("wrote " + Quoting.printable(output.text()) + "\n");
    }
    return result.ok();
  }
}
