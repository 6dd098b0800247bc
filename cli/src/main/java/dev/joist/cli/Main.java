package dev.joist.cli;

import dev.joist.cli.terminal.Terminal;
import dev.joist.converter.pipeline.LocalEngine;
import java.util.List;

/** Starts the command in this process. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    System.exit(new Cli(Terminal.ofProcess(), LocalEngine.HERE).run(List.of(arguments)));
  }
}
