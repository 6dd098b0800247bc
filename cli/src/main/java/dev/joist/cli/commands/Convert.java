package dev.joist.cli.commands;

import dev.joist.cli.options.Arguments;
import dev.joist.cli.options.CheckOptions;
import dev.joist.cli.options.Flag;
import dev.joist.cli.options.Usage;
import dev.joist.cli.terminal.Terminal;
import dev.joist.converter.Codec;
import dev.joist.converter.Converter;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.spi.text.Quoting;
import java.nio.file.Path;
import java.util.List;

/** {@code joist convert} */
final class Convert implements Command {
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
    if (arguments
        .value(Flag.OUTPUT)
        .filter(name -> !name.isEmpty() && !name.equals("-"))
        .isEmpty()) {
      throw new JoistException("name the Parquet file to write with -o FILE");
    }
    Converter.Builder converter =
        Converter.builder()
            .compression(arguments.choice(Flag.COMPRESSION, Codec.SNAPPY))
            .overwrite(arguments.has(Flag.OVERWRITE));
    Path output = arguments.path(Flag.OUTPUT).orElseThrow();
    Job job = new Job(arguments, terminal);
    job.claim(output);
    Result result =
        job.run(
            (validator, input) -> converter.validator(validator).build().convert(input, output));
    job.report(result, /* mainProduct= */ false);
    if (result.ok()) {
      terminal
          .err()
          .print("wrote " + Quoting.printable(arguments.value(Flag.OUTPUT).orElseThrow()) + "\n");
    }
    return result.ok();
  }
}
