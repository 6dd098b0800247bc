package dev.joist.cli.options;

import dev.joist.inference.JoistException;
import dev.joist.inference.spi.text.Names;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.MissingArgumentException;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.apache.commons.cli.UnrecognizedOptionException;

/** The words after a command's name, sorted into options and operands. */
public final class Arguments {
  private final Map<Flag, List<String>> given = new EnumMap<>(Flag.class);
  private final List<String> operands;
  private final Path directory;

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
        arguments.given.put(flag, values);
      }
    }
    return arguments;
  }

  public List<String> operands() {
    return operands;
  }

  /** Returns where relative paths start. */
  public Path directory() {
    return directory;
  }

  public boolean has(Flag flag) {
    return given.containsKey(flag);
  }

  public List<String> values(Flag flag) {
    return given.getOrDefault(flag, List.of());
  }

  public Optional<String> value(Flag flag) {
    return has(flag) ? Optional.of(values(flag).get(0)) : Optional.empty();
  }

  public Optional<Path> path(Flag flag) {
    return value(flag).map(directory::resolve);
  }

  /** Returns the constant that an option names, or {@code fallback} if it is not given. */
  public <T extends Enum<T>> T choice(Flag flag, T fallback) {
    List<T> choices = List.of(fallback.getDeclaringClass().getEnumConstants());
    return has(flag) ? Names.choose(flag.word(), values(flag).get(0), choices) : fallback;
  }

  /** Returns an option's value as {@code parser} reads it. */
  public <T> Optional<T> number(Flag flag, Function<String, T> parser) {
    try {
      return value(flag).map(parser);
    } catch (NumberFormatException e) {
      throw new JoistException(
          flag + " cannot be '" + values(flag).get(0) + "'; it is " + flag.help(), e);
    }
  }

  private static CommandLine parseLine(Usage usage, List<String> words) {
    Options options = new Options();
    for (Flag flag : usage.flags()) {
      options.addOption(
          new Option(
              flag.letter().isEmpty() ? null : flag.letter(), flag.word(), flag.takesValue(), ""));
    }
    // Quotes are part of a path, and an abbreviation would break when a new option shares it.
    DefaultParser parser =
        DefaultParser.builder()
            .setAllowPartialMatching(false)
            .setStripLeadingAndTrailingQuotes(false)
            .get();
    try {
      return parser.parse(options, words.toArray(new String[0]));
    } catch (UnrecognizedOptionException e) {
      throw new JoistException(unknownOption(usage, e.getOption().replaceFirst("=.*", "")), e);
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
