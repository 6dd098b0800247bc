package dev.joist.inference;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The verdict on an input.
 *
 * @param findings errors first, then warnings
 * @param schema the type of a record; empty if there is an error
 * @param fields every field, parents before their children, even if there is an error
 * @param files how many files were read
 * @param records how many records broke no record rule
 * @param rejects how many records were set aside
 * @param outputs the Parquet files that a conversion wrote
 * @param notes what else a user should know, such as files passed over or the shortest way on
 */
public record Result(
    List<Finding> findings,
    Optional<Type.Struct> schema,
    List<FieldSummary> fields,
    int files,
    long records,
    long rejects,
    List<Output> outputs,
    List<String> notes) {
  /**
   * A file that was written.
   *
   * @param path starts as the output was named; empty for a stream
   */
  public record Output(String path, long rows, long bytes) implements Serializable {}

  /** Copies the lists. */
  public Result {
    findings = List.copyOf(findings);
    fields = List.copyOf(fields);
    outputs = List.copyOf(outputs);
    notes = List.copyOf(notes);
  }

  /** Returns this result with one more note. */
  public Result withNote(String note) {
    List<String> more = new ArrayList<>(notes);
    more.add(note);
    return new Result(findings, schema, fields, files, records, rejects, outputs, more);
  }

  /** Returns this result with other findings. */
  public Result withFindings(List<Finding> findings) {
    return new Result(findings, schema, fields, files, records, rejects, outputs, notes);
  }

  /** Returns this result with the files that were written. */
  public Result withOutputs(List<Output> outputs) {
    return new Result(findings, schema, fields, files, records, rejects, outputs, notes);
  }

  /** Returns whether the input passed: it may have warnings, but no error. */
  public boolean ok() {
    return count(Severity.ERROR) == 0;
  }

  /** Returns how many findings have this severity. */
  public int count(Severity severity) {
    int count = 0;
    for (Finding finding : findings) {
      count += finding.severity() == severity ? 1 : 0;
    }
    return count;
  }
}
