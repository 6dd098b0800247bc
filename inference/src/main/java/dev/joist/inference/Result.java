package dev.joist.inference;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The verdict on an input.
 *
 * @param findings errors first, then warnings
 * @param schema the type of a record; empty if there is an error
 * @param fields every field, parents before their children, even if there is an error
 * @param files how many files were read
 * @param records how many records broke no record rule
 * @param rejects how many records were set aside
 * @param filtered how many records a recipe left out
 * @param rows what became of the rest; empty if only a conversion can tell, as with a primary key
 * @param outputs the Parquet files that a conversion wrote
 * @param table what a load did to its table
 * @param notes what else a user should know, such as files passed over or the shortest way on
 */
public record Result(
    List<Finding> findings,
    Optional<Type.Struct> schema,
    List<FieldSummary> fields,
    int files,
    long records,
    long rejects,
    long filtered,
    Optional<Rows> rows,
    List<Output> outputs,
    Optional<Table> table,
    List<String> notes) {
  /**
   * What became of the rows that the records make.
   *
   * @param kept those that were written, or would be
   * @param replaced those that lost to another with the same key
   * @param deleted the keys whose winning record deletes them
   */
  public record Rows(long kept, long replaced, long deleted) {
    /** Those of an input that did not pass. */
    public static final Rows NONE = new Rows(0, 0, 0);
  }

  /**
   * A file that was written.
   *
   * @param path starts as the output was named; empty for a stream
   */
  public record Output(String path, long rows, long bytes) implements Serializable {}

  /**
   * What a load did, or in a dry run would do.
   *
   * @param name the table's, with its namespace
   * @param snapshot the id of the snapshot that it made; empty if it made none
   * @param filesLoaded how many files and streams it took
   * @param filesSkipped how many the table had already
   * @param columnsAdded the new fields; of a new object, just the object
   */
  public record Table(
      String name,
      OptionalLong snapshot,
      int filesLoaded,
      int filesSkipped,
      List<FieldPath> columnsAdded) {}

  /** Copies the lists. */
  public Result {
    findings = List.copyOf(findings);
    fields = List.copyOf(fields);
    outputs = List.copyOf(outputs);
    notes = List.copyOf(notes);
  }

  /** Returns a result that comes from no input. */
  public static Result of(
      List<Finding> findings, Optional<Type.Struct> schema, List<FieldSummary> fields) {
    return new Result(
        findings,
        schema,
        fields,
        0,
        0,
        0,
        0,
        Optional.of(Rows.NONE),
        List.of(),
        Optional.empty(),
        List.of());
  }

  /** Returns this result with other counts of its rows. */
  public Result withRows(Optional<Rows> rows) {
    return new Result(
        findings, schema, fields, files, records, rejects, filtered, rows, outputs, table, notes);
  }

  /** Returns this result with one more note. */
  public Result withNote(String note) {
    List<String> more = new ArrayList<>(notes);
    more.add(note);
    return new Result(
        findings, schema, fields, files, records, rejects, filtered, rows, outputs, table, more);
  }

  /** Returns this result with other findings. */
  public Result withFindings(List<Finding> findings) {
    return new Result(
        findings, schema, fields, files, records, rejects, filtered, rows, outputs, table, notes);
  }

  /** Returns this result with the files that were written. */
  public Result withOutputs(List<Output> outputs) {
    return new Result(
        findings, schema, fields, files, records, rejects, filtered, rows, outputs, table, notes);
  }

  /** Returns this result as that of a load. */
  public Result withTable(Table table) {
    return new Result(
        findings,
        schema,
        fields,
        files,
        records,
        rejects,
        filtered,
        rows,
        outputs,
        Optional.of(table),
        notes);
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
