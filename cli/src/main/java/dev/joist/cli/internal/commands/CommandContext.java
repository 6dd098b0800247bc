package dev.joist.cli.internal.commands;

import dev.joist.cli.internal.options.Arguments;
import dev.joist.cli.internal.options.CheckOptions;
import dev.joist.cli.internal.options.Flag;
import dev.joist.cli.internal.options.Setting;
import dev.joist.cli.terminal.ProgressBar;
import dev.joist.cli.terminal.Terminal;
import dev.joist.converter.Converter;
import dev.joist.converter.pipeline.ConverterSettings;
import dev.joist.converter.pipeline.Engine;
import dev.joist.core.storage.Storages;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.recipe.Recipe;
import dev.joist.validator.Contract;
import dev.joist.validator.Validator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * The setup shared by all commands that read input. It turns the options into library settings, and
 * provides the progress bar and the reports. It also checks that no output overwrites an input or
 * another output.
 */
final class CommandContext {
  private final Arguments arguments;
  private final Terminal terminal;

  private final Engine engine;
  private final Input input;
  private final Validator.Builder validator;
  private final Optional<Contract> contract;
  private final List<Recipe> recipes;
  private final Converter.Builder converter;
  private final OutputGuard guard;

  private final TextOutputs texts;

  CommandContext(Arguments arguments, Terminal terminal, Engine engine) {
    this(arguments, terminal, engine, CheckOptions.input(arguments, terminal.in()));
  }

  CommandContext(Arguments arguments, Terminal terminal, Engine engine, Input input) {

    this.arguments = arguments;
    this.terminal = terminal;
    this.engine = engine;
    this.input = input;
    validator = CheckOptions.validator(arguments);
    contract = CheckOptions.contract(arguments);
    contract.ifPresent(validator::contract);
    recipes = CheckOptions.recipes(arguments);
    converter = CheckOptions.converter(arguments);
    recipes.forEach(converter::recipe);
    guard =
        new OutputGuard(
            new OutputGuard.Reading(
                engine,
                input,
                arguments.operands().stream().allMatch(Storages::isRemote),
                terminal.inFile().filter(in -> CheckOptions.readsStandardInput(arguments))));
    Stream.of(
            arguments.all(Flag.RECIPE).stream().map(Setting::path),
            recipes.stream().flatMap(steps -> steps.files().stream()),
            contract.stream().flatMap(schema -> schema.files().stream()))
        .flatMap(files -> files)
        .forEach(guard::protect);
    // A --rejects option lets an input pass despite some bad records. So validate and infer accept
    // the option too, to reach the same verdict as convert and load. Only convert and load actually
    // write the rejected records.
    if (arguments
        .one(Flag.REJECTS)
        .filter(file -> TextOutputs.isStandardOutput(file.text()))
        .isPresent()) {
      throw new JoistException("--rejects takes a file, not standard output");
    }
    arguments
        .one(Flag.REJECTS)
        .map(Setting::address)
        .ifPresent(
            rejects -> {
              guard.checkNotRead(rejects, storage -> storage.path(rejects));
              converter.rejects(rejects);
            });
    terminal.outFile().ifPresent(guard::checkNotInput);
    texts = new TextOutputs(arguments, terminal, guard);
  }

  Optional<Contract> contract() {
    return contract;
  }

  List<Recipe> recipes() {
    return recipes;
  }

  Input input() {
    return input;
  }

  /** Returns a converter with all the options, for runs that show no progress. */
  Converter converter() {
    return converterWith(validator.build());
  }

  TextOutputs texts() {
    return texts;
  }

  /**
   * Allows the output to overwrite the {@code --schema} file. {@code joist infer} uses this to
   * update a JSON Schema in place, after loosening the schema to accept the input.
   */
  void letReplaceContract() {
    arguments.one(Flag.SCHEMA).ifPresent(schema -> guard.release(schema.path()));
  }

  /**
   * Reserves a file as an output. Throws if this run reads the file, or already uses it for another
   * output.
   */
  void claim(Setting file) {
    guard.claim(file);
  }

  /**
   * Invokes {@code call} with the fully configured converter and the input, and shows a progress
   * bar meanwhile.
   */
  Result run(BiFunction<Converter, Input, Result> call) {
    return runAsWritten((built, records) -> call.apply(converterWith(built), records));
  }

  /**
   * Invokes {@code call} with the validator and the input, and shows a progress bar meanwhile.
   * Unlike {@link #run}, this method does not apply {@code --recipe} or any other converter option.
   */
  <T> T runAsWritten(BiFunction<Validator, Input, T> call) {
    try (ProgressBar progress = new ProgressBar(terminal.err())) {
      return call.apply(validator.progress(progress).build(), input);
    }
  }

  private Converter converterWith(Validator built) {
    return ConverterSettings.of(converter.validator(built).build()).on(engine).toConverter();
  }
}
