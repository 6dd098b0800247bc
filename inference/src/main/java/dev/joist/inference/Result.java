package dev.joist.inference;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.joist.inference.scan.SplitValue;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of a run: the errors and warnings about its input, the schema, and counts. Always
 * call {@link #ok} or {@link #orThrow}. A run whose input has errors does not throw: it writes
 * nothing and returns normally.
 *
 * @param findings errors first, then warnings
 * @param schema the type of a record; empty if there is an error
 * @param fields every field, parents before their children, even if there is an error
 * @param files how many files were read
 * @param records how many records were parsed without an error such as malformed JSON or a
 *     duplicate key
 * @param rejects how many records broke a rule and were left out so that the rest could pass
 * @param filtered how many records a recipe (a script that transforms records) filtered out
 * @param rows how many rows came from the records that were neither rejected nor filtered out.
 *     Empty if the rows are still to be deduplicated by primary key, as those of a lazy DataFrame
 *     are
 * @param outputs the Parquet files that a conversion wrote
 * @param sections what other modules add, such as the summary of a load
 * @param notes what else a user should know, such as which files were skipped, or the quickest way
 *     to make the run pass
 * @param parts the outcome for each data set in a run of several, or for each value in a run that
 *     splits its input. The findings, counts, outputs and notes of this result are then those of
 *     all its parts, and it has no schema or fields
 * @param caller decides whether findings and notes name options as flags or as builder methods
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
    List<Section> sections,
    List<String> notes,
    List<Part> parts,
    Caller caller) {
  /**
   * How many rows were kept, replaced or deleted.
   *
   * @param kept the rows that were written, or would be
   * @param replaced the rows that were superseded by another row with the same primary key
   * @param deleted how many primary keys were deleted, because the winning record for the key is a
   *     deletion
   */
  public record Rows(long kept, long replaced, long deleted) {
    /** The counts of an input that did not pass. */
    public static final Rows NONE = new Rows(0, 0, 0);

    private Rows plus(Rows other) {
      return new Rows(kept + other.kept, replaced + other.replaced, deleted + other.deleted);
    }
  }

  /**
   * A file that was written.
   *
   * @param path the file's path, which starts with the output path as the user gave it; empty for a
   *     stream
   */
  public record Output(String path, long rows, long bytes) implements Serializable {}

  /**
   * The outcome for one data set of a run, or for the rows with one value of the field that the
   * input is split by.
   *
   * @param name the data set's name, or the value
   * @param result empty if the data set could not be run
   * @param failure why the data set could not be run, such as a missing input
   */
  public record Part(
      Sort sort, String name, Optional<Result> result, Optional<JoistException> failure) {
    /** What a part is. */
    public enum Sort {
      /** One of several data sets. */
      DATA_SET,
      /** The rows with one value. */
      VALUE
    }

    /** Returns the part of a split input that has this value. */
    public static Part ofValue(String value, Result result) {
      return new Part(Sort.VALUE, value, Optional.of(result), Optional.empty());
    }

    /** Runs one data set. If that throws {@link JoistException}, the part holds the exception. */
    public static Part of(String name, Supplier<Result> run) {
      try {
        return new Part(Sort.DATA_SET, name, Optional.of(run.get()), Optional.empty());
      } catch (JoistException e) {
        return new Part(Sort.DATA_SET, name, Optional.empty(), Optional.of(e));
      }
    }

    /** Returns what <code>{}</code> stands for in the name of a value's file or table. */
    public String nameInPaths() {
      return new SplitValue(name, /* isString= */ true).name();
    }

    /** Returns whether the data set was run, and passed. */
    public boolean ok() {
      return result.filter(Result::ok).isPresent();
    }
  }

  /** A part of a result that another module defines. */
  public interface Section {
    /** Returns the section's key in the JSON report. */
    String key();

    /**
     * Returns the section's members in the JSON report: strings, numbers, lists of those, or null.
     */
    Map<String, @Nullable Object> members();
  }

  /**
   * Copies the lists, and rewords the findings and notes to name options as flags or as builder
   * methods, depending on the caller.
   */
  public Result {
    findings = findings.stream().map(finding -> finding.wordedFor(caller)).toList();
    fields = List.copyOf(fields);
    outputs = List.copyOf(outputs);
    sections = List.copyOf(sections);
    parts = List.copyOf(parts);
    notes = notes.stream().map(caller::word).toList();
  }

  /** Returns a result for an operation that read no input, so all its counts are zero. */
  public static Result of(
      List<Finding> findings,
      Optional<Type.Struct> schema,
      List<FieldSummary> fields,
      Caller caller) {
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
        List.of(),
        List.of(),
        List.of(),
        caller);
  }

  /** Returns one result for several data sets, so that they can share a report. */
  public static Result ofDataSets(List<Part> parts, Caller caller) {
    List<Result> all = parts.stream().flatMap(part -> part.result.stream()).toList();
    return new Result(
            List.of(),
            Optional.empty(),
            List.of(),
            all.stream().mapToInt(Result::files).sum(),
            all.stream().mapToLong(Result::records).sum(),
            all.stream().mapToLong(Result::rejects).sum(),
            all.stream().mapToLong(Result::filtered).sum(),
            Optional.of(Rows.NONE),
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            caller)
        .withParts(parts);
  }

  /**
   * Returns this result with the findings, notes, rows and outputs of some parts. Its counts of
   * files and records must cover them already.
   */
  public Result withParts(List<Part> added) {
    List<Finding> allFindings = new ArrayList<>(findings);
    List<String> allNotes = new ArrayList<>(notes);
    List<Output> allOutputs = new ArrayList<>();
    Rows allRows = Rows.NONE;
    for (Part part : added) {
      Result own = part.result.orElse(null);
      if (own != null) {
        own.findings.forEach(
            finding ->
                allFindings.add(
                    part.sort == Part.Sort.VALUE
                        ? finding.inPart(part.name)
                        : finding.inDataSet(part.name)));
        own.notes.forEach(note -> allNotes.add(part.name + ": " + note));
        allOutputs.addAll(own.outputs);
        allRows = allRows.plus(own.rows.orElse(Rows.NONE));
      }
    }
    allFindings.sort(Comparator.comparing(Finding::severity));
    return new Result(
        allFindings,
        Optional.empty(),
        List.of(),
        files,
        records,
        rejects,
        filtered,
        Optional.of(allRows),
        allOutputs,
        sections,
        allNotes,
        added,
        caller);
  }

  /** Returns the {@link #parts} of one sort. */
  public List<Part> partsOf(Part.Sort sort) {
    return parts.stream().filter(part -> part.sort == sort).toList();
  }

  /**
   * Returns whether the input passed: it may have warnings, but no error. Each of the {@link
   * #parts} must have been run.
   */
  @CheckReturnValue
  public boolean ok() {
    return count(Severity.ERROR) == 0 && failures().isEmpty();
  }

  /**
   * Returns this result if the input passed.
   *
   * @throws FailedCheckException if it did not
   * @throws JoistException if one of the {@link #parts} could not be run
   */
  public Result orThrow() {
    for (Part part : parts) {
      if (part.failure.isPresent()) {
        throw new JoistException(
            part.name + ": " + part.failure.get().template(), part.failure.get());
      }
    }
    if (!ok()) {
      throw new FailedCheckException(this);
    }
    return this;
  }

  /** Returns the findings that fail the run. */
  public List<Finding> errors() {
    return findings.stream().filter(Finding::isError).toList();
  }

  /**
   * Returns a line for each of the {@link #parts} that could not be run: its name, and the cause.
   */
  public List<String> failures() {
    return parts.stream()
        .flatMap(
            part -> part.failure.map(cause -> part.name + ": " + cause.messageFor(caller)).stream())
        .toList();
  }

  /** Returns how many findings have this severity. */
  public int count(Severity severity) {
    int count = 0;
    for (Finding finding : findings) {
      count += finding.severity() == severity ? 1 : 0;
    }
    return count;
  }

  /** Returns the section that is an instance of the given class, if the result has one. */
  public <T extends Section> Optional<T> section(Class<T> type) {
    return sections.stream().filter(type::isInstance).map(type::cast).findFirst();
  }

  /** Returns this result with other counts of its rows. */
  public Result withRows(Optional<Rows> rows) {
    return with(findings, rows, outputs, sections, notes);
  }

  /** Returns this result with one more note. */
  public Result withNote(String note) {
    return with(
        findings, rows, outputs, sections, Stream.concat(notes.stream(), Stream.of(note)).toList());
  }

  /** Returns this result with other findings. */
  public Result withFindings(List<Finding> findings) {
    return with(findings, rows, outputs, sections, notes);
  }

  /** Returns this result with the files that were written. */
  public Result withOutputs(List<Output> outputs) {
    return with(findings, rows, outputs, sections, notes);
  }

  /** Returns this result with one more section. */
  public Result withSection(Section section) {
    return with(
        findings,
        rows,
        outputs,
        Stream.concat(sections.stream(), Stream.of(section)).toList(),
        notes);
  }

  /**
   * Returns this result without a schema, rows or outputs, as that of an input which did not pass.
   */
  public Result refused() {
    return new Result(
        findings,
        Optional.empty(),
        fields,
        files,
        records,
        rejects,
        filtered,
        Optional.of(Rows.NONE),
        List.of(),
        sections,
        notes,
        parts,
        caller);
  }

  private Result with(
      List<Finding> findings,
      Optional<Rows> rows,
      List<Output> outputs,
      List<Section> sections,
      List<String> notes) {
    return new Result(
        findings, schema, fields, files, records, rejects, filtered, rows, outputs, sections, notes,
        parts, caller);
  }
}
