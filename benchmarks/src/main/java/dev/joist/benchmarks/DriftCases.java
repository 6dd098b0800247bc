package dev.joist.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Times a change of type and a rebuild, each against the table's first load and in a 512 MB heap.
 */
final class DriftCases {
  private DriftCases() {}

  static void all(Race race, DataSets data) throws IOException, InterruptedException {
    Path lake = data.directory().resolve("lake");
    Path events = data.lines(Workload.EVENTS);
    Path fraction =
        Files.writeString(data.directory().resolve("fraction.jsonl"), "{\"repo\":{\"id\":0.5}}\n");
    race.inTurn(
        "events: a change of type / first load",
        TableCases.load(events, lake),
        TableCases.load(fraction, lake).keepingOutput());
    Contestant rebuild =
        new Contestant(
            List.of("./joist", "table", "rebuild", "--warehouse", lake.toString(), "--table", "t"),
            Map.of(),
            lake,
            lake,
            false);
    race.inTurn(
        "events: table rebuild / first load",
        TableCases.load(events, lake),
        rebuild.withHeap(TableCases.HEAP).keepingOutput());
  }
}
