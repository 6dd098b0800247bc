package dev.joist.cli.terminal;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Map;

/**
 * All that the command knows of the process around it.
 *
 * @param directory where relative paths start
 */
public record Terminal(InputStream in, Screen out, Screen err, Path directory) {
  /** The launcher names here the streams that are terminals, which Java 17 cannot tell apart. */
  private static final String TERMINALS = "joist.terminals";

  public static Terminal ofProcess() {
    String terminals = System.getProperty(TERMINALS, "");
    Map<String, String> environment = System.getenv();
    return new Terminal(
        System.in,
        Screen.of(new FileOutputStream(FileDescriptor.out), terminals.contains("out"), environment),
        Screen.of(new FileOutputStream(FileDescriptor.err), terminals.contains("err"), environment),
        Path.of(""));
  }
}
