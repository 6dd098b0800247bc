package dev.joist.cli;

import dev.joist.cli.terminal.Terminal;
import dev.joist.converter.pipeline.LocalEngine;
import java.util.List;

/** The entry point of the {@code joist} command, which does all its work in this process. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    System.exit(new Cli(Terminal.ofProcess(), LocalEngine.HERE).run(List.of(arguments)));
  }
}
