package dev.joist.cli;

import dev.joist.cli.internal.commands.Command;
import dev.joist.cli.internal.commands.Commands;
import dev.joist.cli.internal.options.Arguments;
import dev.joist.cli.internal.options.Flag;
import dev.joist.cli.internal.options.Help;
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
import java.util.ArrayList;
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
      terminal.err().print(overview());
      return COULD_NOT_RUN;
    }
    String first = words.get(0);
    List<String> rest = words.subList(1, words.size());
    if (first.equals("--version") || first.equals("-V")) {
      terminal.out().print("joist " + Version.current() + "\n");
      return PASSED;
    }
    if (first.equals("help") || first.equals("--help") || first.equals("-h")) {
      terminal.out().print(rest.isEmpty() ? overview() : Help.of(named(rest.get(0)).usage()));
      return PASSED;
    }
    Command command = named(first);
    Arguments arguments = Arguments.parse(command.usage(), rest, terminal.directory());
    if (arguments.has(Flag.HELP)) {
      terminal.out().print(Help.of(command.usage()));
      return PASSED;
    }
    return command.run(arguments, terminal) ? PASSED : BROKE_A_RULE;
  }

  private String overview() {
    return Help.overview(commands.stream().map(Command::usage).toList());
  }

  private Command named(String name) {
    List<String> names = new ArrayList<>();
    for (Command command : commands) {
      if (command.usage().name().equals(name)) {
        return command;
      }
      names.add(command.usage().name());
    }
    if (name.startsWith("-")) {
      throw new JoistException("a command comes before " + name + "; see joist --help");
    }
    throw new JoistException(Names.unknown("command", name, names));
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
