package dev.joist.benchmarks;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** Some related rows of the results. */
interface Group {
  void run(Race race, DataSets data) throws IOException, InterruptedException;

  static Map<String, Group> all() {
    Map<String, Group> groups = new LinkedHashMap<>();
    groups.put("plain", SpeedCases::plain);
    groups.put("loose", SpeedCases::loose);
    groups.put("layouts", SpeedCases::layouts);
    groups.put("late", SpeedCases::late);
    groups.put("threads", SpeedCases::threads);
    groups.put("scale", SpeedCases::scale);
    groups.put("tiny", SpeedCases::tiny);
    groups.put("contracts", ContractCases::inferred);
    groups.put("recipes", RecipeCases::all);
    groups.put("tables", TableCases::all);
    groups.put("stores", StoreCases::all);
    groups.put("writer", LibraryCases::writer);
    groups.put("spark", LibraryCases::spark);
    return groups;
  }
}
