package dev.joist.cli;

import dev.joist.cli.internal.commands.Command;
import dev.joist.cli.internal.commands.Commands;
import dev.joist.cli.internal.options.Arguments;
import dev.joist.cli.internal.options.Flag;
import dev.joist.cli.internal.options.Help;
import dev.joist.cli.internal.options.Usage;
import dev.joist.cli.terminal.Terminal;
import dev.joist.converter.pipeline.Engine;
import dev.joist.core.text.Names;
import dev.joist.core.text.Quoting;
import dev.joist.core.text.Words;
import dev.joist.inference.Caller;
import dev.joist.inference.JoistException;
import dev.joist.inference.Version;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.InvalidPathException;
import java.util.List;

/**
 * Runs the command that a command line names, and turns the outcome into an exit status. The status
 * is 0 if the input passed its checks, 1 if the input broke a validation rule, and 2 if the command
 * could not run.
 */
public final class Cli {
  private static final int PASSED = 0;
  private static final int BROKE_A_RULE = 1;
  private static final int COULD_NOT_RUN = 2;

  private final List<Command> commands;
  private final Terminal terminal;

  public Cli(Terminal terminal, Engine engine) {
    commands = Commands.all(engine);
    this.terminal = terminal;
  }

  /** Runs a command line, and returns its exit status. */
  public int run(List<String> words) {
    try {
      return dispatch(words);
    } catch (RuntimeException | Error failure) {
      StringWriter trace = new StringWriter();
      if (words.contains("--debug")) {
        failure.printStackTrace(new PrintWriter(trace));
      }
      String excerpt = failure instanceof JoistException own ? own.excerpt() : "";
      terminal
          .err()
          .printLastWords("joist: " + Quoting.printable(cause(failure)) + "\n" + excerpt + trace);
      return COULD_NOT_RUN;
    }
  }

  private int dispatch(List<String> words) {
    if (words.isEmpty()) {
      terminal.err().print(helpOn(words, Help.BRIEF));
      return COULD_NOT_RUN;
    }
    String first = words.get(0);

    if (first.equals("--version") || first.equals("-V")) {
      terminal.out().print("joist " + Version.current() + "\n");
      return PASSED;
    }
    if (isHelp(first)) {
      terminal.out().print(helpOn(words.subList(1, words.size()), helpFor(words)));
      return PASSED;
    }
    if (isGroup(first) && words.size() == 2 && isHelp(words.get(1))) {
      terminal.out().print(helpOn(List.of(first), helpFor(words)));
      return PASSED;
    }
    Command command = named(words);
    List<String> rest = words.subList(isGroup(first) ? 2 : 1, words.size());
    Arguments arguments = Arguments.parse(command.usage(), rest, terminal.directory());
    if (arguments.has(Flag.HELP)) {
      terminal.out().print(helpFor(words).on(command.usage()));
      return PASSED;
    }
    return command.run(command.runsDataSets() ? arguments : arguments.ofOneDataSet(), terminal)
        ? PASSED
        : BROKE_A_RULE;
  }

  private static Help helpFor(List<String> words) {
    return words.contains("-h") ? Help.BRIEF : Help.FULL;
  }

  private static boolean isHelp(String word) {
    return word.equals("help") || word.equals("--help") || word.equals("-h");
  }

  private String helpOn(List<String> words, Help help) {
    if (words.size() == 1 && isGroup(words.get(0))) {
      return help.overview(inGroup(words.get(0)));
    }
    return words.isEmpty()
        ? help.overview(commands.stream().map(Command::usage).toList())
        : help.on(named(words).usage());
  }

  /**
   * Returns whether a word only starts the names of commands, as "table" starts "table compact".
   */
  private boolean isGroup(String word) {
    return !inGroup(word).isEmpty();
  }

  private List<Usage> inGroup(String word) {
    return commands.stream()
        .map(Command::usage)
        .filter(usage -> usage.name().startsWith(word + " "))
        .toList();
  }

  /** Returns the command whose name a command line starts with. */
  private Command named(List<String> words) {
    String first = words.get(0);
    if (first.startsWith("-")) {
      throw new JoistException("a command comes before " + first + "; see joist --help");
    }
    if (isGroup(first) && (words.size() == 1 || words.get(1).startsWith("-"))) {
      throw new JoistException(
          "name a command: "
              + Words.list(
                  inGroup(first).stream().map(usage -> "joist " + usage.name()).toList(), "or"));
    }
    String name = isGroup(first) ? first + " " + words.get(1) : first;
    List<String> names = commands.stream().map(command -> command.usage().name()).toList();
    if (!names.contains(name) || first.contains(" ")) {
      throw new JoistException(Names.unknown("command", name, names));
    }
    return commands.get(names.indexOf(name));
  }

  private static String cause(Throwable failure) {
    if (failure instanceof JoistException own) {
      return own.messageFor(Caller.COMMAND);
    }
    if (failure instanceof OutOfMemoryError) {
      long megabytes = Runtime.getRuntime().maxMemory() >> 20;
      return "out of memory with a heap of "
          + Words.number(megabytes)
          + " MB; give it more, as in JOIST_OPTS=-Xmx"
          + (megabytes / 512 + 2)
          + "g, or use fewer --threads";
    }
    if (failure instanceof InvalidPathException path) {
      return "cannot use " + path.getInput() + " as a file name: " + path.getReason();
    }
    return "unexpected failure: " + failure + "; --debug shows where";
  }
}
