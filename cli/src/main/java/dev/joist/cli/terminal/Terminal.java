package dev.joist.cli.terminal;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * All that the command knows of the process around it.
 *
 * @param directory where relative paths start
 * @param inFile the file that standard input is redirected from, if any
 * @param outFile the file that standard output is redirected to, if any
 */
public record Terminal(
    InputStream in,
    Screen out,
    Screen err,
    Path directory,
    Optional<Path> inFile,
    Optional<Path> outFile) {
  /** The launcher names here the streams that are terminals, which Java 17 cannot tell apart. */
  private static final String TERMINALS = "joist.terminals";

  /** Creates a terminal whose streams are no files. */
  public Terminal(InputStream in, Screen out, Screen err, Path directory) {
    this(in, out, err, directory, Optional.empty(), Optional.empty());
  }

  public static Terminal ofProcess() {
    String terminals = System.getProperty(TERMINALS, "");
    Map<String, String> environment = System.getenv();
    return new Terminal(
        System.in,
        Screen.of(new FileOutputStream(FileDescriptor.out), terminals.contains("out"), environment),
        Screen.of(new FileOutputStream(FileDescriptor.err), terminals.contains("err"), environment),
        Path.of(""),
        Optional.of(Path.of("/dev/stdin")).filter(Files::isRegularFile),
        Optional.of(Path.of("/dev/stdout")).filter(Files::isRegularFile));
  }
}
