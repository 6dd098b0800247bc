package dev.joist.iceberg;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.core.storage.LocalStorage;
import dev.joist.inference.Input;
import dev.joist.inference.Result;
import dev.joist.inference.testing.Archives;
import dev.joist.inference.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/**
 * However a log is written, rotated and moved, and whenever it is loaded, the table has each line
 * once.
 */
class RotationProperties {
  private static final int STEPS = 40;

  /** How logrotate and the logging libraries name a rotated file. */
  enum Naming {
    NUMBER_LAST("app.jsonl.%d"),
    NUMBER_INSIDE("app.%d.jsonl"),
    DATE_LAST("app.jsonl-202603%02d"),
    DATE_INSIDE("app-03%02d.jsonl");

    private final String format;

    Naming(String format) {
      this.format = format;
    }

    String of(int number) {
      return format.formatted(number);
    }

    boolean shifts() {
      return this == NUMBER_LAST || this == NUMBER_INSIDE;
    }
  }

  @Property(seed = "19")
  void theTableEqualsTheLinesWritten(@ForAll Naming naming, @ForAll boolean linesRepeat)
      throws IOException {
    Path directory = Files.createTempDirectory("joist");
    try {
      Random random =
          new Random(Objects.hash(Long.getLong("joist.seed", 2), naming.name(), linesRepeat));
      Logger logger = new Logger(new Lake(directory), naming, linesRepeat, random);
      logger.write();
      for (int step = 0; step < STEPS; step++) {
        switch (random.nextInt(10)) {
          case 0, 1, 2 -> logger.write();
          case 3 -> logger.rotate(/* copyTruncate= */ false);
          case 4 -> logger.rotate(/* copyTruncate= */ true);
          case 5 -> logger.compress();
          case 6 -> logger.moveDirectory();
          default -> logger.loadAndCheck();
        }
      }
      logger.loadAndCheck();
    } finally {
      LocalStorage.HERE.path(directory).delete();
    }
  }

  private static final class Logger {
    private final Lake lake;
    private final Naming naming;
    private final boolean linesRepeat;
    private final Random random;
    private final List<Integer> written = new ArrayList<>();
    private final List<String> steps = new ArrayList<>();
    private Path landing;
    private int rotations;

    Logger(Lake lake, Naming naming, boolean linesRepeat, Random random) throws IOException {
      this.lake = lake;
      this.naming = naming;
      this.linesRepeat = linesRepeat;
      this.random = random;
      landing = Files.createDirectory(lake.directory().resolve("in"));
    }

    void write() throws IOException {
      for (int lines = 1 + random.nextInt(2); lines > 0; lines--) {
        written.add(linesRepeat ? random.nextInt(2) : written.size());
        Files.writeString(
            landing.resolve("app.jsonl"),
            "{\"id\":" + written.get(written.size() - 1) + "}\n",
            StandardOpenOption.CREATE,
            StandardOpenOption.APPEND);
      }
      steps.add("write up to line " + written.size());
    }

    void rotate(boolean copyTruncate) throws IOException {
      Path log = landing.resolve("app.jsonl");
      if (!Files.exists(log)) {
        return;
      }
      rotations++;
      for (int number = rotations - 1; number >= 1 && naming.shifts(); number--) {
        String compression = Files.exists(landing.resolve(naming.of(number))) ? "" : ".gz";
        Files.move(
            landing.resolve(naming.of(number) + compression),
            landing.resolve(naming.of(number + 1) + compression));
      }
      Path rotated = landing.resolve(naming.of(naming.shifts() ? 1 : rotations));
      if (copyTruncate) {
        Files.copy(log, rotated);
      } else {
        Files.move(log, rotated);
      }
      if (copyTruncate || random.nextBoolean()) {
        Files.writeString(log, "");
      }
      steps.add(copyTruncate ? "copy and truncate" : "rename");
    }

    void compress() throws IOException {
      Path plain = landing.resolve(naming.of(1 + random.nextInt(rotations + 1)));
      if (Files.exists(plain)) {
        Files.write(Path.of(plain + ".gz"), Archives.gzip(Files.readAllBytes(plain)));
        Files.delete(plain);
        steps.add("compress " + plain.getFileName());
      }
    }

    /**
     * A file that is both moved and changed between two loads cannot be recognized by its path or
     * its time.
     */
    void moveDirectory() throws IOException {
      loadAndCheck();
      landing = Files.move(landing, landing.resolveSibling("in" + steps.size()));
      steps.add("move the directory");
      loadAndCheck();
    }

    void loadAndCheck() {
      steps.add("load");
      Result result = lake.loader().build().load(Input.of(landing));
      assertTrue(result.ok(), () -> steps + ": " + Samples.findings(result));
      assertEquals(
          written.stream().sorted().map(String::valueOf).collect(joining(" ")),
          lake.ids(),
          steps::toString);
    }
  }
}
