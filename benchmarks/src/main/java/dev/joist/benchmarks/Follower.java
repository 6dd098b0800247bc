package dev.joist.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A running {@code joist load --follow}, which is handed one batch at a time. */
final class Follower implements Closeable {
  static final Pattern BATCH = Pattern.compile("\\S+Z (loaded|nothing to load) .*");

  private final Path landing;
  private final Process process;
  private final BufferedReader printed;
  private int batches;

  /** Starts to follow an empty directory. {@code load} must have that directory as its input. */
  Follower(Contestant load) throws IOException {
    landing = load.input();
    Contestant.remove(landing);
    Files.createDirectories(landing);
    List<String> command =
        Stream.concat(load.command().stream(), Stream.of("--follow", "--every", "1ms")).toList();
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().putAll(load.environment());
    process = builder.start();
    printed = process.inputReader(UTF_8);
  }

  /**
   * Loads some records, and returns the milliseconds from their file's arrival to the load's
   * report.
   */
  double load(byte[] records) throws IOException {
    return load(++batches + ".jsonl", records);
  }

  /**
   * Like {@link #load(byte[])}, for a file of any name. It may replace an earlier one, or be left
   * out.
   */
  double load(String name, byte[] contents) throws IOException {
    long start = send(name, contents);
    await(BATCH);
    return (System.nanoTime() - start) / 1e6;
  }

  /** Puts a file into the input, and returns {@link System#nanoTime} of its arrival. */
  long send(String name, byte[] contents) throws IOException {
    Path hidden = Files.write(landing.resolve(".next"), contents);
    long start = System.nanoTime();
    Files.move(hidden, landing.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    return start;
  }

  /** Reads the loader's log up to the next line that matches. */
  void await(Pattern entry) throws IOException {
    if (printed.lines().noneMatch(entry.asMatchPredicate())) {
      throw new IOException("the loader has ended");
    }
  }

  long pid() {
    return process.pid();
  }

  /** Removes the last batch's file, as a producer does that cleans up after a load. */
  void removeLast() throws IOException {
    Files.delete(landing.resolve(batches + ".jsonl"));
  }

  @Override
  public void close() throws IOException {
    process.destroy();
    process.onExit().join();
    printed.close();
  }
}
