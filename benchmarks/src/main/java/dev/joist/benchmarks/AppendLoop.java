package dev.joist.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.converter.RecordWriter;
import dev.joist.validator.Contract;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Gives each line of a file to a record writer, and prints the seconds spent in the writer. */
public final class AppendLoop {
  private static final int BATCH = 1_000;

  private AppendLoop() {}

  public static void main(String[] arguments) throws IOException {
    Path output = Path.of(arguments[2]);
    Files.deleteIfExists(output);
    long nanos = 0;
    try (BufferedReader in = Files.newBufferedReader(Path.of(arguments[1]));
        RecordWriter writer = RecordWriter.open(Contract.read(Path.of(arguments[0])), output)) {
      for (boolean more = true; more; ) {
        // Read each batch into memory before timing starts, as if a message consumer had polled it.
        List<byte[]> batch = in.lines().limit(BATCH).map(line -> line.getBytes(UTF_8)).toList();
        more = batch.size() == BATCH;
        long start = System.nanoTime();
        for (byte[] record : batch) {
          if (!writer.append(record).isEmpty()) {
            throw new IOException("a record was refused");
          }
        }
        if (!more) {
          writer.commit();
        }
        nanos += System.nanoTime() - start;
      }
    }
    System.out.println(nanos / 1e9);
  }
}
