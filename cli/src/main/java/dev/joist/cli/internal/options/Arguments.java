package dev.joist.cli.internal.options;

import dev.joist.core.text.Names;
import dev.joist.inference.JoistException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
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
 * defaults from the config file, if there is one.
 */
public final class Arguments {

  private final Map<Flag, List<Setting>> given = new EnumMap<>(Flag.class);
  private final Set<Flag> typed = EnumSet.noneOf(Flag.class);
  private final List<String> operands;
  private final Path directory;
  private Optional<Path> config = Optional.empty();

  private Arguments(List<String> operands, Path directory) {
    this.operands = operands;
    this.directory = directory;
  }

  public static Arguments parse(Usage usage, List<String> words, Path directory) {
    CommandLine line = parseLine(usage, words);
    Arguments arguments = new Arguments(line.getArgList(), directory);
    for (Flag flag : usage.flags()) {
      if (line.hasOption(flag.word())) {
        List<String> values =
            flag.takesValue() ? List.of(line.getOptionValues(flag.word())) : List.of();
        if (values.size() > 1 && !flag.repeats()) {
          throw new JoistException(flag + " is given more than once");
        }
        arguments.typed.add(flag);
        arguments.given.put(
            flag, values.stream().map(value -> new Setting(value, "", directory)).toList());
      }
    }
    if (usage.flags().contains(Flag.CONFIG) && !arguments.has(Flag.HELP)) {
      arguments.addDefaults(usage);
    }
    return arguments;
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
    return typed.contains(flag);
  }

  /** Returns the config file that was read for defaults, or empty if there is none. */
  public Optional<Path> config() {
    return config;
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
  private void addDefaults(Usage usage) {

    config = one(Flag.CONFIG).map(Setting::path).or(() -> ConfigSearch.from(directory));
    config
        .map(ConfigFile::read)
        .orElse(Map.of())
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
              // --no-recipe on the command line overrides "recipe" in the config file. Likewise,
              // --recipe overrides "no-recipe".
              boolean isOverruled =
                  flag == Flag.RECIPE
                      ? typed.contains(Flag.NO_RECIPE)
                      : flag == Flag.NO_RECIPE && typed.contains(Flag.RECIPE);
              // The stored rows have been through the config file's recipe, so a command that takes
              // no input must not run it again.
              boolean isForInput = flag == Flag.RECIPE && !usage.flags().contains(Flag.INCLUDE);
              if (usage.flags().contains(flag)
                  && !isForAnotherCommand
                  && !isOverruled
                  && !isForInput) {
                // Excluding one more file must not bring back those that the config file excludes.
                given.merge(
                    flag,
                    settings,
                    (own, defaults) ->
                        flag == Flag.EXCLUDE
                            ? Stream.concat(defaults.stream(), own.stream()).toList()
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
