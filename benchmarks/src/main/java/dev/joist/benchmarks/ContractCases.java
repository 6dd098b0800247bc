package dev.joist.benchmarks;

import java.io.IOException;
import java.nio.file.Path;

/**
 * Measures what checking records against a contract (a JSON Schema) costs, and compares Joist's
 * streaming checks with a validator that builds a tree for each record.
 */
final class ContractCases {
  private ContractCases() {}

  static void inferred(Race race, DataSets data) throws IOException, InterruptedException {
    for (Workload workload : Workload.TIDY) {
      Path input = data.lines(workload);
      String contract = contractOf(workload, race, data);
      Contestant checked = race.joist("validate", input, "--schema", contract);
      race.compare(
          workload + ": validate --schema / plain", checked, race.joist("validate", input));
      race.compare(
          workload + ": convert --schema / plain",
          race.convert(input, "--schema", contract),
          race.convert(input));
      race.compare(
          workload + ": validate --schema / json-schema-validator",
          checked,
          race.java(TreeValidator.class, input, contract, input.toString()).withStartUp());
    }
  }

  /** Infers the contract of a workload, and returns its file's name. */
  static String contractOf(Workload workload, Race race, DataSets data)
      throws IOException, InterruptedException {
    String contract = data.directory().resolve(workload + ".schema.json").toString();
    race.joist("infer", data.lines(workload), "-o", contract, "--overwrite").run();
    return contract;
  }
}
