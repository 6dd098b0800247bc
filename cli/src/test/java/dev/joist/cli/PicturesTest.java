package dev.joist.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Generates the README's pictures, and fails if a picture in the docs differs. */
class PicturesTest {
  private static final Path DOCS = Path.of("../docs");

  @Test
  void thePictureOfAReportShowsWhatATerminalGets(@TempDir Path directory) throws IOException {
    String sample = "samples/orders-faulty.jsonl";
    Shell shell = new Shell(directory);
    shell.write(sample, Files.readAllBytes(Path.of("..", sample)));

    Shell.Run run = shell.run("validate " + sample, "", /* terminal= */ true, Map.of());

    assertEquals(1, run.status());
    GeneratedFiles.assertIs(
        DOCS.resolve("images/report.svg"),
        TerminalPicture.of("$ joist validate " + sample + "\n" + run.out()));
  }

  @Test
  void theChartOfSpeedsHasTheFiguresOfThePerformancePage() throws IOException {
    String page = Files.readString(DOCS.resolve("performance.md"));
    GeneratedFiles.assertIs(
        DOCS.resolve("images/speed.svg"),
        SpeedChart.of(
            List.of(
                race(page, "orders", "2 GB of nested orders"),
                race(page, "logs", "2 GB of flat logs"),
                race(page, "events", "2 GB of wide events"),
                race(page, "logs, in 200 gzip files", "1 GB of logs, in gzip files"),
                race(page, "edits, `lenient`", "1 GB of short records"))));
  }

  /** Reads the seconds of Joist and of DuckDB from the first table row with this name. */
  private static SpeedChart.Race race(String page, String row, String label) {
    return Pattern.compile("(?m)^\\| " + Pattern.quote(row) + " \\| ([\\d.]+) s / ([\\d.]+) s ")
        .matcher(page)
        .results()
        .map(
            times ->
                new SpeedChart.Race(
                    label, Double.parseDouble(times.group(1)), Double.parseDouble(times.group(2))))
        .findFirst()
        .orElseThrow();
  }
}
