package dev.joist.cli.internal.options;

import dev.joist.core.text.Names;
import dev.joist.inference.JoistException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.MissingArgumentException;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.apache.commons.cli.UnrecognizedOptionException;

/**
 * A command's parsed options and operands. Options that the command line leaves out take their
 * defaults from the config file, if there is one: first from a data set's own, and then from those
 * at the top.
 */
public final class Arguments {
  private final Usage usage;
  private final Map<Flag, List<Setting>> typed;
  private final Map<Flag, List<Setting>> given = new EnumMap<>(Flag.class);
  private final List<String> operands;
  private final Path directory;
  private final Optional<Path> configFile;
  private final Config config;
  private final Optional<String> dataSet;

  private Arguments(
      Usage usage,
      Map<Flag, List<Setting>> typed,
      List<String> operands,
      Path directory,
      Optional<Path> configFile,
      Config config,
      Optional<String> dataSet) {
    this.usage = usage;
    this.typed = typed;
    this.directory = directory;
    this.configFile = configFile;
    this.config = config;
    this.dataSet = dataSet;
    Optional<Config.NamedInput> own = dataSet.map(config.dataSets()::get);
    this.operands =
        operands.isEmpty() && own.isPresent() && usage.takesInput()
            ? own.get().input().stream().map(input -> input.seenFrom(directory)).toList()
            : operands;
    given.putAll(typed);
    addDefaults(own.map(entry -> entry.options().over(config.options())).orElse(config.options()));
  }

  public static Arguments parse(Usage usage, List<String> words, Path directory) {
    CommandLine line = parseLine(usage, words);
    Map<Flag, List<Setting>> typed = new EnumMap<>(Flag.class);
    for (Flag flag : usage.flags()) {
      if (line.hasOption(flag.word())) {
        List<String> values =
            flag.takesValue() ? List.of(line.getOptionValues(flag.word())) : List.of();
        if (values.size() > 1 && !flag.repeats()) {
          throw new JoistException(flag + " is given more than once");
        }
        typed.put(flag, values.stream().map(value -> new Setting(value, "", directory)).toList());
      }
    }
    Optional<Path> file =
        usage.flags().contains(Flag.CONFIG) && !typed.containsKey(Flag.HELP)
            ? typed.getOrDefault(Flag.CONFIG, List.of()).stream()
                .findFirst()
                .map(Setting::path)
                .or(() -> ConfigSearch.from(directory))
            : Optional.empty();
    return new Arguments(
        usage,
        typed,
        line.getArgList(),
        directory,
        file,
        file.map(ConfigFile::read).orElse(Config.EMPTY),
        Optional.empty());
  }

  /**
   * Returns whether the command is to run data sets of the config file, and not just an input that
   * the command line names.
   */
  public boolean runsDataSets() {
    return has(Flag.DATASET) || (operands.isEmpty() && !config.dataSets().isEmpty());
  }

  /**
   * Returns the arguments of each data set that {@code --dataset} names, or of all if it names
   * none, in the order of the config file.
   */
  public List<Arguments> chosenDataSets() {
    Set<String> named =
        all(Flag.DATASET).stream()
            .map(name -> knownDataSet(name.text()))
            .collect(Collectors.toSet());
    if (named.size() > 1 && !operands.isEmpty()) {
      throw new JoistException("an input takes the options of one " + Flag.DATASET);
    }
    return dataSetNames().stream()
        .filter(name -> named.isEmpty() || named.contains(name))
        .map(
            name ->
                new Arguments(
                    usage, typed, operands, directory, configFile, config, Optional.of(name)))
        .toList();
  }

  /**
   * Returns the arguments of the one data set that {@code --dataset} names, or these if it names
   * none.
   */
  public Arguments ofOneDataSet() {
    if (all(Flag.DATASET).size() > 1) {
      throw new JoistException(usage.name() + " takes one " + Flag.DATASET);
    }
    return has(Flag.DATASET) ? chosenDataSets().get(0) : this;
  }

  /**
   * Returns the arguments of a data set that is not run. The options on the command line are for
   * other data, so it takes only those that say how to reach it.
   */
  public Arguments ofOtherDataSet(String name) {
    Map<Flag, List<Setting>> shared = new HashMap<>(typed);
    shared.keySet().removeIf(flag -> !flag.isOfAccess());
    return new Arguments(
        usage, shared, List.of(), directory, configFile, config, Optional.of(knownDataSet(name)));
  }

  /** Returns the name of the data set that these are the arguments of, if any. */
  public Optional<String> dataSet() {
    return dataSet;
  }

  public List<String> dataSetNames() {
    return List.copyOf(config.dataSets().keySet());
  }

  /** Returns the name if the config file has such a data set, and throws otherwise. */
  public String knownDataSet(String name) {
    if (config.dataSets().isEmpty()) {
      throw new JoistException(
          "there is no data set "
              + name
              + ", since "
              + configFile.map(file -> file + " names none").orElse("no joist.yaml was found"));
    }
    return Names.choose("data set", name, dataSetNames(), JoistException::new);
  }

  public List<String> operands() {
    return operands;
  }

  /** Returns the directory against which relative paths on the command line are resolved. */
  public Path directory() {
    return directory;
  }

  public boolean has(Flag flag) {
    return given.containsKey(flag);
  }

  /** Returns whether an option is on the command line, and not just in the config file. */
  public boolean isTyped(Flag flag) {
    return typed.containsKey(flag);
  }

  /** Returns the config file that was read for defaults, or empty if there is none. */
  public Optional<Path> config() {
    return configFile;
  }

  public List<Setting> all(Flag flag) {
    return given.getOrDefault(flag, List.of());
  }

  public Optional<Setting> one(Flag flag) {
    return all(flag).stream().findFirst();
  }

  /** Hands each value of an option to {@code reader}. */
  public void read(Flag flag, Function<String, ?> reader) {
    all(flag).forEach(setting -> setting.read(reader));
  }

  /**
   * Returns the enum constant that an option's value names, such as {@code ZSTD} for {@code
   * --compression zstd}. Returns {@code fallback} if the option is not given.
   */
  public <T extends Enum<T>> T choice(Flag flag, T fallback) {
    List<T> choices = List.of(fallback.getDeclaringClass().getEnumConstants());
    return one(flag)
        .map(
            setting ->
                setting.read(name -> Names.choose(flag.word(), name, choices, JoistException::new)))
        .orElse(fallback);
  }

  /**
   * Takes from the config file each option that the command line does not give. All commands share
   * one config file, so each command takes only the options that apply to it.
   */
  private void addDefaults(Config.Defaults defaults) {
    defaults
        .given()
        .forEach(
            (flag, settings) -> {
              // All commands share the config file, so two of its options could make one command
              // overwrite another command's file. To prevent that:
              // - Only convert takes "output", which names the Parquet file. Convert is recognized
              // here as the only command with both -o and --compression.
              // - Diff ignores "report", which names the report on the data. Diff is recognized
              // here as the only command with --direction.
              boolean isForAnotherCommand =
                  flag == Flag.OUTPUT
                      ? !usage.flags().contains(Flag.COMPRESSION)
                      : flag == Flag.REPORT && usage.flags().contains(Flag.DIRECTION);
              boolean isOverruled = Config.overruledBy(typed.keySet()).contains(flag);
              // The stored rows have been through the config file's recipe, so a command that takes
              // no input must not run it again.
              boolean isForInput =
                  (flag == Flag.RECIPE || flag == Flag.STEP) && !usage.takesInput();
              if (usage.flags().contains(flag)
                  && !isForAnotherCommand
                  && !isOverruled
                  && !isForInput) {
                given.merge(
                    flag,
                    settings,
                    (own, earlier) ->
                        flag.addsToDefaults()
                            ? Stream.concat(earlier.stream(), own.stream()).toList()
                            : own);
              }
            });
  }

  private static CommandLine parseLine(Usage usage, List<String> words) {
    Options options = new Options();
    for (Flag flag : usage.flags()) {
      options.addOption(
          new Option(
              flag.letter().isEmpty() ? null : flag.letter(), flag.word(), flag.takesValue(), ""));
    }
    // Keep quotes in option values, because they can be part of a field path. Refuse abbreviated
    // options, which would break as soon as a new option has the same prefix.
    DefaultParser parser =
        DefaultParser.builder()
            .setAllowPartialMatching(false)
            .setStripLeadingAndTrailingQuotes(false)
            .get();
    try {
      return parser.parse(options, words.toArray(new String[0]));
    } catch (UnrecognizedOptionException e) {
      // Do not chain the exception: its message shows the option's value, which may be a secret.
      throw new JoistException(unknownOption(usage, e.getOption().replaceFirst("=.*", "")));
    } catch (MissingArgumentException e) {
      throw new JoistException("--" + e.getOption().getLongOpt() + " needs a value", e);
    } catch (ParseException e) {
      throw new JoistException(String.valueOf(e.getMessage()), e);
    }
  }

  private static String unknownOption(Usage usage, String typed) {
    List<String> own = usage.flags().stream().map(Flag::toString).toList();
    if (own.contains(typed)) {
      return typed + " takes no value";
    }
    if (Stream.of(Flag.values()).anyMatch(flag -> flag.toString().equals(typed))) {
      return usage.name() + " has no option " + typed + "; see joist " + usage.name() + " --help";
    }
    return Names.unknown("option", typed, own);
  }
}
