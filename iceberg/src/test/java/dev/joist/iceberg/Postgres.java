package dev.joist.iceberg;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A PostgreSQL server on the loopback address. */
record Postgres(Path programs, Path directory, int port) implements AutoCloseable {
  static final String PASSWORD = "pa55-word";

  /**
   * Returns the directory of PostgreSQL's programs, from the PATH or from Debian's install
   * location.
   */
  static Optional<Path> find() throws IOException {
    Path debian = Path.of("/usr/lib/postgresql");
    try (Stream<Path> versions = Files.isDirectory(debian) ? Files.list(debian) : Stream.empty()) {
      return Stream.concat(
              Stream.of(System.getenv("PATH").split(File.pathSeparator)).map(Path::of),
              versions.map(version -> version.resolve("bin")))
          .filter(bin -> Files.isExecutable(bin.resolve("initdb")))
          .findFirst();
    }
  }

  static Postgres start(Path programs, Path directory) throws IOException {
    Postgres server;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      server = new Postgres(programs, directory, free.getLocalPort());
    }
    Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwxrwxrwx"));
    Files.writeString(directory.resolve("password"), PASSWORD);
    server.run(
        "initdb",
        "-D",
        "data",
        "-U",
        "joist",
        "-A",
        "scram-sha-256",
        "--pwfile",
        "password",
        "--no-sync");
    server.run(
        "pg_ctl", "-D", "data", "-l", "log", "-o", "-h 127.0.0.1 -k '' -p " + server.port, "start");
    return server;
  }

  String uri() {
    return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=joist";
  }

  @Override
  public void close() throws IOException {
    run("pg_ctl", "-D", "data", "-m", "immediate", "stop");
  }

  private void run(String program, String... arguments) throws IOException {
    // PostgreSQL refuses to run as root.
    List<String> command =
        new ArrayList<>(
            System.getProperty("user.name").equals("root")
                ? List.of("runuser", "-u", "nobody", "--")
                : List.of());
    command.add(programs.resolve(program).toString());
    command.addAll(List.of(arguments));
    Path output = directory.resolve("output");
    Process process =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    assertEquals(0, process.onExit().join().exitValue(), Files.readString(output));
  }
}
