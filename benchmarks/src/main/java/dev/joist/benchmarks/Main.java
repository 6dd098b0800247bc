package dev.joist.benchmarks;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Runs the groups of benchmarks that the command line names, or all groups if it names none. */
public final class Main {
  private static final String USAGE =
      "usage: benchmarks/run [--megabytes N] [--runs N] [--data DIRECTORY] [GROUP...]\ngroups: ";

  private Main() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Map<String, String> options =
        new HashMap<>(
            Map.of("--megabytes", "2000", "--runs", "3", "--data", "benchmarks/target/data"));
    Map<String, Group> groups = Group.all();
    List<Group> chosen = new ArrayList<>();
    for (Iterator<String> words = List.of(arguments).iterator(); words.hasNext(); ) {
      String word = words.next();
      if (options.containsKey(word) && words.hasNext()) {
        options.put(word, words.next());
      } else if (groups.containsKey(word)) {
        chosen.add(groups.get(word));
      } else {
        System.err.println(USAGE + String.join(" ", groups.keySet()));
        System.exit(2);
      }
    }
    DataSets data =
        new DataSets(
            Path.of(requireNonNull(options.get("--data"))),
            Integer.parseInt(requireNonNull(options.get("--megabytes"))));
    Race race = new Race(data, Integer.parseInt(requireNonNull(options.get("--runs"))));
    for (Group group : chosen.isEmpty() ? groups.values() : chosen) {
      group.run(race, data);
    }
  }
}
