package dev.joist.benchmarks;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** A set of related benchmarks, which the command line selects by name. */
interface Group {
  void run(Race race, DataSets data) throws IOException, InterruptedException;

  static Map<String, Group> all() {
    Map<String, Group> groups = new LinkedHashMap<>();
    groups.put("plain", SpeedCases::plain);
    groups.put("lifelike", halved(SpeedCases::lifelike));
    groups.put("polars", SpeedCases::polars);
    groups.put("jdks", JdkCases::all);
    groups.put("jobs", JobCases::all);
    groups.put("unique", JobCases::unique);
    groups.put("split", JobCases::split);
    groups.put("library", LibraryCases::call);
    groups.put("tiny", SpeedCases::tiny);
    groups.put("contracts", halved(ContractCases::inferred));
    groups.put("loose", halved(SpeedCases::loose));
    groups.put("layouts", halved(SpeedCases::layouts));
    groups.put("late", halved(SpeedCases::late));
    groups.put("threads", halved(SpeedCases::threads));
    groups.put("writer", halved(LibraryCases::writer));
    groups.put("stores", StoreCases::all);
    groups.put("tables", TableCases::all);
    groups.put("rerun", TableCases::rerun);
    groups.put("upkeep", UpkeepCases::all);
    groups.put("drift", DriftCases::all);
    groups.put("soak", Soak::run);
    groups.put("scale", SpeedCases::scale);
    groups.put("spark", LibraryCases::spark);
    return groups;
  }

  private static Group halved(Group group) {
    return (race, data) -> group.run(race, data.halved());
  }
}
