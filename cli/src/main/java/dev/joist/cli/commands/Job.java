package dev.joist.cli.commands;

import dev.joist.cli.options.Arguments;
import dev.joist.cli.options.CheckOptions;
import dev.joist.cli.options.Flag;
import dev.joist.cli.options.Setting;
import dev.joist.cli.terminal.ProgressBar;
import dev.joist.cli.terminal.Terminal;
import dev.joist.converter.Converter;
import dev.joist.core.text.Names;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.recipe.Recipe;
import dev.joist.validator.Contract;
import dev.joist.validator.ReportFormat;
import dev.joist.validator.ReportStyle;
import dev.joist.validator.Validator;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** What the commands that read input share: their input, their files, progress and reports. */
final class Job {
  private final Arguments arguments;
  private final Terminal terminal;
  private final Engine engine;
  private final Input input;
  private final Validator.Builder validator;
  private final Optional<Contract> contract;
  private final Optional<Recipe> recipe;
  private final Converter.Builder converter;
  private final Claims claims;

  private final List<Report> reports = new ArrayList<>();

  private record Report(ReportFormat format, Destination destination) {}

  Job(Arguments arguments, Terminal terminal, Engine engine) {
    this.engine = engine;
    this.arguments = arguments;
    this.terminal = terminal;
    input = CheckOptions.input(arguments, terminal.in());
    validator = CheckOptions.validator(arguments);
    contract = CheckOptions.contract(arguments);
    contract.ifPresent(validator::contract);
    recipe = CheckOptions.recipe(arguments);
    converter = CheckOptions.converter(arguments);
    recipe.ifPresent(converter::recipe);
    claims =
        new Claims(
            engine,
            input,
            terminal.inFile().filter(in -> CheckOptions.readsStandardInput(arguments)));
    Stream.of(
            arguments.config().stream(),
            arguments.all(Flag.RECIPE).stream().map(Setting::path),
            recipe.stream().flatMap(steps -> steps.files().stream()),
            contract.stream().flatMap(schema -> schema.files().stream()))
        .flatMap(files -> files)
        .forEach(claims::protect);
    // Only convert writes the rejects, but every command gives the same verdict.
    if (arguments.one(Flag.REJECTS).filter(file -> isStandardOutput(file.text())).isPresent()) {
      throw new JoistException("--rejects takes a file, not standard output");
    }
    arguments
        .one(Flag.REJECTS)
        .map(engine::address)
        .ifPresent(
            rejects -> {
              claims.checkNotRead(rejects);
              converter.rejects(rejects);
            });
    terminal.outFile().ifPresent(claims::checkNotInput);
    for (Setting setting : arguments.all(Flag.REPORT)) {
      reports.add(setting.read(text -> report(text, setting.directory())));
    }
  }

  Optional<Contract> contract() {
    return contract;
  }

  Optional<Recipe> recipe() {
    return recipe;
  }

  /** Lets the output take the place of the contract, as a relaxed one may. */
  void letReplaceContract() {
    arguments.one(Flag.SCHEMA).ifPresent(schema -> claims.release(schema.path()));
  }

  /** Returns where {@code -o} sends a text; standard output by default. */
  Destination textOutput() {
    Setting output = arguments.one(Flag.OUTPUT).orElse(new Setting("-", "", arguments.directory()));
    return destination(output.text(), output.directory(), arguments.has(Flag.OVERWRITE));
  }

  /** Makes sure that nothing else in this run reads or writes a file that is to be written. */
  void claim(Path file) {
    claims.claim(file);
  }

  boolean reportsToStandardOutput() {
    return reports.stream()
        .anyMatch(report -> report.destination().equals(new Destination.ToScreen(terminal.out())));
  }

  /** Calls the library with all the options. */
  Result run(BiFunction<Converter, Input, Result> call) {
    return runAsWritten(
        (built, records) -> call.apply(converter.validator(built).build(), records));
  }

  /** Calls the library, with a progress bar for as long as that takes. */
  <T> T runAsWritten(BiFunction<Validator, Input, T> call) {
    try (ProgressBar progress = new ProgressBar(terminal.err())) {
      return call.apply(validator.progress(progress).build(), input);
    }
  }

  /**
   * Writes the reports that were asked for, and always shows the text.
   *
   * @param mainProduct whether the text belongs on standard output, if nothing else goes there
   */
  void report(Result verdict, boolean mainProduct) {
    Result result =
        arguments
            .config()
            .map(file -> verdict.withNote("options were read from " + file))
            .orElse(verdict);
    Destination out = new Destination.ToScreen(terminal.out());
    boolean outTaken = false;
    for (Report report : reports) {
      write(report, result);
      outTaken |= report.destination().equals(out);
    }
    if (!reports.contains(new Report(ReportFormat.TEXT, out))) {
      write(
          new Report(
              ReportFormat.TEXT,
              mainProduct && !outTaken ? out : new Destination.ToScreen(terminal.err())),
          result);
    }
  }

  private void write(Report report, Result result) {
    ReportStyle style = report.destination().style(arguments.has(Flag.SHOW_VALUES));
    report.destination().write(report.format().render(result, style));
  }

  private Report report(String option, Path directory) {
    String[] formatAndFile = option.split("=", 2);
    ReportFormat format =
        Names.choose(
            "report", formatAndFile[0], List.of(ReportFormat.values()), JoistException::new);
    return new Report(
        format,
        destination(
            formatAndFile.length == 1 ? "-" : formatAndFile[1], directory, /* overwrite= */ true));
  }

  private Destination destination(String name, Path directory, boolean overwrite) {

    if (isStandardOutput(name)) {
      return new Destination.ToScreen(terminal.out());
    }
    if (name.equals("/dev/stderr") || name.equals("/dev/fd/2")) {
      return new Destination.ToScreen(terminal.err());
    }
    if (name.isEmpty()) {
      throw new JoistException("the name of a file to write is empty");
    }
    Path file = directory.resolve(name);
    claim(file);
    claims.checkNotRead(engine.address(file));
    return new Destination.ToFile(file, overwrite);
  }

  /** When a stream is redirected, its name in /dev leads to a file that must not be replaced. */
  static boolean isStandardOutput(String name) {
    return name.equals("-") || name.equals("/dev/stdout") || name.equals("/dev/fd/1");
  }
}
