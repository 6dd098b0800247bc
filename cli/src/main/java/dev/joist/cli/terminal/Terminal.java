package dev.joist.cli.terminal;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * The standard streams and working directory that a command runs with.
 *
 * @param directory the directory against which relative paths are resolved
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
  /**
   * The system property that says which output streams are terminals: {@code out}, {@code err} or
   * both. The {@code joist} launcher script sets it, because Java 17 cannot test standard output
   * and standard error separately.
   */
  private static final String TERMINALS = "joist.terminals";

  /** Creates a terminal whose streams are not redirected from or to files. */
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
