package dev.joist.cli;

import dev.joist.cli.internal.commands.LocalEngine;
import dev.joist.cli.terminal.Terminal;
import java.util.List;

/** Starts the command in this process. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    System.exit(new Cli(Terminal.ofProcess(), new LocalEngine()).run(List.of(arguments)));
  }
}
