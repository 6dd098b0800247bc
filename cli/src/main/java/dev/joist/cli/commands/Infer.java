package dev.joist.cli.commands;

import dev.joist.cli.options.Arguments;
import dev.joist.cli.options.CheckOptions;
import dev.joist.cli.options.Flag;
import dev.joist.cli.options.Usage;
import dev.joist.cli.terminal.Terminal;
import dev.joist.converter.SchemaFormat;
import dev.joist.inference.Result;
import dev.joist.validator.Contract;
import java.util.List;
import java.util.Optional;

/** {@code joist infer} */
record Infer(Engine engine) implements Command {
  @Override
  public Usage usage() {
    return new Usage(
        "infer",
        "INPUT...",
        "Print the schema that all the records have",
        CheckOptions.and(Flag.FORMAT, Flag.OUTPUT, Flag.OVERWRITE),
        List.of(
            "joist infer samples/orders.jsonl --format table",
            "joist infer samples/orders.jsonl -o orders.schema.json",
            "joist infer samples/stations.json --records stations --format duckdb"));
  }

  @Override
  public boolean run(Arguments arguments, Terminal terminal) {
    SchemaFormat format = arguments.choice(Flag.FORMAT, SchemaFormat.JSON_SCHEMA);
    Job job = new Job(arguments, terminal, engine);
    if (format == SchemaFormat.JSON_SCHEMA) {
      job.letReplaceContract();
    }
    Destination destination = job.textOutput();
    Result result = job.run(engine::validate);
    if (result.ok()) {
      Optional<Contract> old =
          job.contract().filter(contract -> format == SchemaFormat.JSON_SCHEMA);
      destination.write(
          old.map(contract -> contract.relaxedBy(result)).orElseGet(() -> format.render(result)));
    }
    job.report(result, /* mainProduct= */ false);
    return result.ok();
  }
}
