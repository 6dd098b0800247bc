package dev.joist.cli.internal.commands;

import dev.joist.cli.internal.options.Arguments;
import dev.joist.cli.internal.options.CheckOptions;
import dev.joist.cli.internal.options.Flag;
import dev.joist.cli.internal.options.RuleOptions;
import dev.joist.cli.internal.options.Setting;
import dev.joist.cli.internal.options.TableOptions;
import dev.joist.converter.Converter;
import dev.joist.converter.DataSet;
import dev.joist.converter.pipeline.ConverterSettings;
import dev.joist.converter.pipeline.Engine;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Progress;
import dev.joist.recipe.Recipe;
import dev.joist.validator.Contract;
import dev.joist.validator.Validator;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One input with its options, turned into library settings. Creating a job reads its contract and
 * recipes, but no data.
 */
final class Job {
  private final Arguments arguments;
  private final Engine engine;
  private final Input input;
  private final Validator.Builder validator;
  private final Optional<Contract> contract;
  private final List<Recipe> recipes;

  Job(Arguments arguments, Engine engine, Input input) {
    this.arguments = arguments;
    this.engine = engine;
    this.input = input;
    validator = CheckOptions.validator(arguments);
    contract = CheckOptions.contract(arguments);
    contract.ifPresent(validator::contract);
    recipes = CheckOptions.recipes(arguments);
    // A --rejects option lets an input pass despite some bad records. So validate and infer accept
    // the option too, to reach the same verdict as convert and load. Only convert and load actually
    // write the rejected records.
    if (arguments
        .one(Flag.REJECTS)
        .filter(file -> TextOutputs.isStandardOutput(file.text()))
        .isPresent()) {
      throw new JoistException("--rejects takes a file, not standard output");
    }
    // A wrong value is reported now, even if this job is never run.
    Converter.Builder unused = withoutReferences(Progress.NONE);
    arguments.read(Flag.REFERENCES, text -> RuleOptions.reference(text, arguments));
  }

  Arguments arguments() {
    return arguments;
  }

  Input input() {
    return input;
  }

  Optional<Contract> contract() {
    return contract;
  }

  /** Returns the contract of the part of a split input that has this name. */
  Optional<Contract> contractOf(String part) {
    return CheckOptions.contractsOfParts(arguments)
        .map(files -> files.read(any -> Contract.read(files.ofPart(part).path())))
        .or(() -> contract);
  }

  List<Recipe> recipes() {
    return recipes;
  }

  /**
   * Returns the files that configure the job: its recipes with their lookup tables, and its
   * contract with those that it refers to.
   */
  List<Path> settingsFiles() {
    return Stream.of(
            arguments.all(Flag.RECIPE).stream().map(Setting::path),
            recipes.stream().flatMap(steps -> steps.files().stream()),
            contract.stream().flatMap(schema -> schema.files().stream()))
        .flatMap(files -> files)
        .toList();
  }

  Validator validator(Progress progress) {
    return validator.progress(progress).build();
  }

  /**
   * Returns a converter with all the options. {@code dataSets} gives the job of each data set that
   * is referred to.
   */
  Converter converter(Progress progress, Function<String, Job> dataSets) {
    Converter.Builder converter = withoutReferences(progress);
    arguments.read(
        Flag.REFERENCES,
        text -> {
          RuleOptions.Reference reference = RuleOptions.reference(text, arguments);
          Job other = dataSets.apply(reference.dataSet());
          return converter.references(
              reference.field(),
              other.asDataSet(other.withoutReferences(progress).build()),
              reference.otherField());
        });
    return ConverterSettings.of(converter.build()).on(engine).toConverter();
  }

  /** Returns the data set whose job this is, with its table if the command loads one. */
  DataSet asDataSet(Converter converter) {
    String name = arguments.dataSet().orElseThrow();
    return arguments.has(Flag.TABLE)
        ? TableOptions.loader(arguments).converter(converter).build().dataSet(name, input)
        : DataSet.of(name, input, converter);
  }

  private Converter.Builder withoutReferences(Progress progress) {
    Converter.Builder converter = CheckOptions.converter(arguments).validator(validator(progress));
    recipes.forEach(converter::recipe);
    arguments.read(
        Flag.SPLIT_BY,
        field ->
            CheckOptions.contractsOfParts(arguments).isEmpty()
                ? converter.splitBy(FieldPath.parse(field))
                : converter.splitBy(
                    FieldPath.parse(field),
                    name ->
                        CheckOptions.validator(arguments)
                            .contract(contractOf(name).orElseThrow())
                            .build()));
    arguments.one(Flag.REJECTS).map(Setting::address).ifPresent(converter::rejects);
    return converter;
  }
}
