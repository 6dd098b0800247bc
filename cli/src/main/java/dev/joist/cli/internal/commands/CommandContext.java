package dev.joist.cli.internal.commands;

import static java.util.Objects.requireNonNull;

import dev.joist.cli.internal.options.Arguments;
import dev.joist.cli.internal.options.CheckOptions;
import dev.joist.cli.internal.options.Flag;
import dev.joist.cli.internal.options.Setting;
import dev.joist.cli.terminal.ProgressBar;
import dev.joist.cli.terminal.Terminal;
import dev.joist.converter.Converter;
import dev.joist.converter.DataSet;
import dev.joist.converter.pipeline.Engine;
import dev.joist.core.storage.Storages;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Progress;
import dev.joist.inference.Result;
import dev.joist.validator.Validator;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The setup shared by all commands that read input. It holds the {@link Job} of each input, and
 * provides the progress bar and the reports. It also checks that no output overwrites an input or
 * another output.
 */
final class CommandContext {
  private final Arguments arguments;
  private final Terminal terminal;

  /** The jobs to run. */
  private final List<Job> jobs;

  /** The job of every data set that the run knows of, whether or not it is run. */
  private final Map<String, Job> dataSets = new LinkedHashMap<>();

  private final OutputGuard guard;
  private final TextOutputs texts;

  /** Sets up a run of the one input that the arguments name. */
  CommandContext(Arguments arguments, Terminal terminal, Engine engine) {
    this(arguments, terminal, engine, CheckOptions.input(arguments, terminal.in()));
  }

  CommandContext(Arguments arguments, Terminal terminal, Engine engine, Input input) {
    this(arguments, terminal, engine, List.of(new Job(arguments, engine, input)));
  }

  private CommandContext(Arguments arguments, Terminal terminal, Engine engine, List<Job> jobs) {
    this.arguments = arguments;
    this.terminal = terminal;
    this.jobs = jobs;
    jobs.forEach(job -> job.arguments().dataSet().ifPresent(name -> dataSets.put(name, job)));
    if (!dataSets.isEmpty() || arguments.has(Flag.REFERENCES)) {
      arguments
          .dataSetNames()
          .forEach(
              name ->
                  dataSets.computeIfAbsent(
                      name, other -> newJob(arguments.ofOtherDataSet(other), terminal, engine)));
    }
    List<Job> known = Stream.concat(jobs.stream(), dataSets.values().stream()).distinct().toList();
    guard =
        new OutputGuard(
            known.stream()
                .map(
                    job ->
                        new OutputGuard.Reading(
                            engine,
                            job.input(),
                            job.arguments().operands().stream().allMatch(Storages::isRemote),
                            terminal
                                .inFile()
                                .filter(in -> CheckOptions.readsStandardInput(job.arguments())),
                            /* mayBeMissing= */ job.arguments().dataSet().isPresent()))
                .toList());
    known.forEach(job -> job.settingsFiles().forEach(guard::protect));
    for (Job job : jobs) {
      job.arguments()
          .one(Flag.REJECTS)
          .map(Setting::address)
          .ifPresent(rejects -> guard.checkNotRead(rejects, storage -> storage.path(rejects)));
    }
    terminal.outFile().ifPresent(guard::checkNotInput);
    texts = new TextOutputs(arguments, terminal, guard);
  }

  /**
   * Sets up a run of data sets.
   *
   * @param needed the option without which a data set has no part in this command; null if it needs
   *     none
   */
  static CommandContext ofDataSets(
      Arguments arguments, Terminal terminal, Engine engine, @Nullable Flag needed) {
    List<Arguments> chosen = new ArrayList<>();
    for (Arguments dataSet : arguments.chosenDataSets()) {
      if (needed == null || dataSet.has(needed)) {
        chosen.add(dataSet);
      } else if (arguments.has(Flag.DATASET)) {
        throw new JoistException(
            "the data set "
                + dataSet.dataSet().orElseThrow()
                + " has no "
                + needed.word()
                + "; give it one in "
                + arguments.config().orElseThrow()
                + ", or with "
                + needed);
      }
    }
    if (needed != null && chosen.isEmpty()) {
      throw new JoistException(
          "no data set in "
              + arguments.config().orElseThrow()
              + " has the key "
              + needed.word()
              + "; add it, or name an input");
    }
    if (needed != null && chosen.size() > 1 && arguments.isTyped(needed)) {
      throw new JoistException(
          needed + " is for one data set; choose it with " + Flag.DATASET + " NAME");
    }
    return new CommandContext(
        arguments,
        terminal,
        engine,
        chosen.stream().map(dataSet -> newJob(dataSet, terminal, engine)).toList());
  }

  List<Job> jobs() {
    return jobs;
  }

  /** Returns the job of a run with one input. */
  Job job() {
    return jobs.get(0);
  }

  Job jobOf(String dataSet) {
    return requireNonNull(dataSets.get(dataSet));
  }

  /** Returns a converter with all the options, for runs that show no progress. */
  Converter converter() {
    return converterOf(job(), Progress.NONE);
  }

  DataSet dataSetOf(Job job, Progress progress) {
    return job.asDataSet(converterOf(job, progress));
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
    file.read(
        any -> {
          guard.claim(file);
          return file;
        });
  }

  /**
   * Invokes {@code call} with the fully configured converter and the input, and shows a progress
   * bar meanwhile.
   */
  Result run(BiFunction<Converter, Input, Result> call) {
    return withProgress(progress -> call.apply(converterOf(job(), progress), job().input()));
  }

  /**
   * Invokes {@code call} with the validator and the input, and shows a progress bar meanwhile.
   * Unlike {@link #run}, this method does not apply {@code --recipe} or any other converter option.
   */
  <T> T runAsWritten(BiFunction<Validator, Input, T> call) {
    return withProgress(progress -> call.apply(job().validator(progress), job().input()));
  }

  /** Invokes {@code call} with the data set of each job, and shows a progress bar meanwhile. */
  Result runAll(Function<List<DataSet>, Result> call) {
    return withProgress(
        progress -> call.apply(jobs.stream().map(job -> dataSetOf(job, progress)).toList()));
  }

  /**
   * Returns whether the data passed. Throws if a data set could not be run, once the others are
   * reported.
   */
  static boolean passed(Result result) {
    if (!result.failures().isEmpty()) {
      throw new JoistException(String.join("; ", result.failures()));
    }
    return result.ok();
  }

  private <T> T withProgress(Function<Progress, T> call) {
    try (ProgressBar progress = new ProgressBar(terminal.err())) {
      return call.apply(progress);
    }
  }

  private Converter converterOf(Job job, Progress progress) {
    return job.converter(progress, this::jobOf);
  }

  private static Job newJob(Arguments arguments, Terminal terminal, Engine engine) {
    return new Job(arguments, engine, CheckOptions.input(arguments, terminal.in()));
  }
}
