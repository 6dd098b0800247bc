package dev.joist.validator.internal.report;

import dev.joist.core.text.Words;
import dev.joist.inference.Result;
import dev.joist.inference.Severity;
import java.util.ArrayList;
import java.util.List;

/** Builds the one-line summary of a result, such as "1 error in 2 records from 1 file". */
final class Summary {
  private Summary() {}

  static String of(Result result) {
    List<String> counts = new ArrayList<>();
    for (Severity severity : Severity.values()) {
      if (result.count(severity) > 0) {
        counts.add(Words.count(result.count(severity), severity.toString()));
      }
    }
    String findings = counts.isEmpty() ? "no findings" : Words.list(counts, "and");
    String read =
        result.files() == 0
            ? findings
            : findings
                + " in "
                + Words.count(result.records(), "record")
                + " from "
                + Words.count(result.files(), "file");
    int failed = result.failures().size();
    int run = result.partsOf(Result.Part.Sort.DATA_SET).size() - failed;
    int values = result.partsOf(Result.Part.Sort.VALUE).size();
    return (values > 0
            ? read + ", in " + Words.count(values, "part")
            : run == 0 ? read : read + " of " + Words.count(run, "data set"))
        + (failed == 0 ? "" : "; " + Words.count(failed, "data set") + " could not be run");
  }
}
