package dev.joist.cli.internal.commands;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.joist.cli.internal.options.Arguments;
import dev.joist.cli.internal.options.CheckOptions;
import dev.joist.cli.internal.options.Flag;
import dev.joist.cli.internal.options.Setting;
import dev.joist.cli.internal.options.Usage;
import dev.joist.cli.terminal.Terminal;
import dev.joist.converter.Converter;
import dev.joist.converter.SchemaFormat;
import dev.joist.converter.pipeline.Engine;
import dev.joist.core.json.JsonDocument;
import dev.joist.core.json.JsonFile;
import dev.joist.core.json.YamlDocument;
import dev.joist.core.json.YamlFile;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.validator.Contract;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * {@code joist infer}: prints the schema of the input. Given {@code --schema} and {@code --format}
 * but no input, it prints that JSON Schema in the chosen format instead.
 */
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
            "joist infer samples/stations.json --records stations --format duckdb",
            "joist infer --schema samples/orders.schema.json --format spark"));
  }

  @Override
  public boolean run(Arguments arguments, Terminal terminal) {
    SchemaFormat format = arguments.choice(Flag.FORMAT, SchemaFormat.JSON_SCHEMA);
    if (arguments.operands().isEmpty()
        && arguments.has(Flag.SCHEMA)
        && arguments.has(Flag.FORMAT)) {
      printContract(format, arguments, terminal);
      return true;
    }
    CommandContext context = new CommandContext(arguments, terminal, engine);
    if (format == SchemaFormat.JSON_SCHEMA) {
      context.letReplaceContract();
    }
    if (arguments.has(Flag.SPLIT_BY)) {
      return inferParts(format, context, arguments);
    }
    Destination destination = context.texts().textOutput();
    Result result = context.run(Converter::validate);
    if (format.canShow(result)) {
      destination.write(
          inNotationOf(arguments, format, render(format, context.job().contract(), result)));
    }
    context.texts().report(result, /* mainProduct= */ false);
    return result.ok();
  }

  /**
   * Writes a file for each part if {@code -o} has a place for its name, and else all schemas in one
   * text.
   */
  private static boolean inferParts(
      SchemaFormat format, CommandContext context, Arguments arguments) {
    Optional<Setting> files =
        arguments.one(Flag.OUTPUT).filter(output -> output.text().contains(Setting.PART));
    Optional<Destination> together =
        files.isPresent() ? Optional.empty() : Optional.of(context.texts().textOutput());
    Result result = context.run(Converter::validate);
    Map<String, String> schemas = new LinkedHashMap<>();
    for (Result.Part part : result.parts()) {
      Result own = part.result().orElseThrow();
      if (result.ok() || (format == SchemaFormat.TABLE && !own.fields().isEmpty())) {
        schemas.put(
            part.nameInPaths(), render(format, context.job().contractOf(part.nameInPaths()), own));
      }
    }
    // Every file is checked before the first is written.
    Map<Destination, String> outputs = new LinkedHashMap<>();
    files.ifPresent(
        pattern ->
            schemas.forEach(
                (name, schema) ->
                    outputs.put(
                        context.texts().textOutput(pattern.ofPart(name)),
                        inNotationOf(arguments, format, schema))));
    together
        .filter(any -> !schemas.isEmpty())
        .ifPresent(
            one ->
                outputs.put(
                    one,
                    schemas.entrySet().stream()
                        .map(schema -> "# " + schema.getKey() + "\n" + schema.getValue())
                        .collect(joining("\n"))));
    outputs.forEach(Destination::write);
    context.texts().report(result, /* mainProduct= */ false);
    return result.ok();
  }

  private static void printContract(SchemaFormat format, Arguments arguments, Terminal terminal) {
    Contract contract = CheckOptions.contract(arguments).orElseThrow();
    OutputGuard guard = new OutputGuard(List.of());
    contract.files().forEach(guard::protect);
    Result result = CheckOptions.validator(arguments).contract(contract).build().describe();
    new TextOutputs(arguments, terminal, guard)
        .textOutput()
        .write(inNotationOf(arguments, format, render(format, Optional.of(contract), result)));
  }

  private static String render(SchemaFormat format, Optional<Contract> contract, Result result) {
    return contract.isPresent() && format == SchemaFormat.JSON_SCHEMA
        ? contract.get().relaxedBy(result)
        : format.render(result);
  }

  /** Turns a contract from JSON into YAML or back, if the name of the output asks for that. */
  private static String inNotationOf(Arguments arguments, SchemaFormat format, String schema) {
    boolean isYaml =
        arguments.one(Flag.SCHEMA).filter(file -> YamlFile.isNameOfOne(file.text())).isPresent();
    String output = arguments.one(Flag.OUTPUT).map(Setting::text).orElse("-");
    if (format != SchemaFormat.JSON_SCHEMA
        || TextOutputs.isStandardOutput(output)
        || isYaml == YamlFile.isNameOfOne(output)) {
      return schema;
    }
    byte[] text = schema.getBytes(UTF_8);
    return isYaml
        ? JsonDocument.print(new YamlFile(output, text, JoistException::new).toJson())
        : YamlDocument.print(JsonFile.parse(output, text, JoistException::new));
  }
}
