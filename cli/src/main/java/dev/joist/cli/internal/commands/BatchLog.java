package dev.joist.cli.internal.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.json.JsonDocument;
import dev.joist.core.storage.PathInfo;
import dev.joist.core.storage.StoragePath;
import dev.joist.core.storage.Storages;
import dev.joist.core.text.Quoting;
import dev.joist.inference.JoistException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;

/** The JSON report of {@code --follow}: one line for each batch, added to those of earlier runs. */
final class BatchLog {
  private static final String START = "{\"time\": ";

  private BatchLog() {}

  /** Puts a JSON report on one line, with the batch's time as its first member. */
  static String line(Instant time, String report) {
    return START
        + Quoting.json(time.toString())
        + ", "
        + JsonDocument.inLine(report).substring(1)
        + "\n";
  }

  /** Adds a line. An object store cannot append, so an object holds only the latest line. */
  static void append(Destination destination, String line) {
    if (!(destination instanceof Destination.ToFile log)
        || Storages.isRemote(log.path().location())) {
      destination.write(line);
      return;
    }
    try {
      String end = lastCharacterOfLog(log.path());
      if (end.isEmpty()) {
        destination.write(line);
      } else {
        // The file is opened for each line, so that it can be rotated. A kill may have cut its last
        // line.
        Files.writeString(
            Path.of(log.path().toString()),
            end.equals("\n") ? line : "\n" + line,
            StandardOpenOption.APPEND,
            StandardOpenOption.CREATE);
      }
    } catch (IOException e) {
      throw JoistException.cannot("write " + log.path(), e);
    }
  }

  /** Returns an empty string if the file is missing or empty, or has the report of a single run. */
  private static String lastCharacterOfLog(StoragePath file) throws IOException {
    long size = file.stat().map(PathInfo::size).orElse(0L);
    return size > 0 && read(file, 0, START.length()).equals(START) ? read(file, size - 1, 1) : "";
  }

  private static String read(StoragePath file, long offset, int length) throws IOException {
    try (InputStream in = file.open(offset)) {
      return new String(in.readNBytes(length), UTF_8);
    }
  }
}
