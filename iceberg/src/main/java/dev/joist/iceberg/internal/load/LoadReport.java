package dev.joist.iceberg.internal.load;

import dev.joist.core.text.Option;
import dev.joist.core.text.Words;
import dev.joist.iceberg.LoadSummary;
import dev.joist.iceberg.internal.ledger.LeftOutFiles;
import dev.joist.iceberg.internal.retype.ColumnRewrite;
import dev.joist.iceberg.internal.schema.ColumnDiff;
import dev.joist.iceberg.internal.upsert.StoredRows;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Result;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Adds a {@link LoadSummary}, and notes for the user, to the verdict on a load's input. */
record LoadReport(LoadPlan plan) {
  private static final int MOST_FILES_NAMED = 20;

  /** Reports a load that has added its rows, or in a dry run would add them. */
  Result loaded(Result verdict, EvolvedTable evolved, OptionalLong snapshot) {
    List<String> notes = new ArrayList<>();
    long displaced = evolved.stored().map(StoredRows::displaced).orElse(0L);
    if (displaced > 0) {
      notes.add(Words.count(displaced, "row") + " of the table replaced or deleted");
      if (plan.feed().sources().syntax().held() != null
          && plan.options().layout().order().isEmpty()) {
        notes.add(
            "without "
                + Option.ORDER_BY
                + ", a record from the rejects also replaces a newer row; a rollback undoes this load");
      }
    }
    ColumnDiff diff = evolved.evolution().diff();
    if (!diff.dropped().isEmpty()) {
      notes.add(
          "the table no longer has "
              + Words.list(diff.dropped().stream().map(FieldPath::toString).toList(), "and")
              + "; its older snapshots still do, until they expire");
    }
    return report(
        verdict,
        notes,
        new LoadSummary(
            plan.table().connection().name(),
            snapshot,
            plan.backlog().size(),
            skipped(),
            namesLeftOut(),
            diff.added(),
            diff.changed(),
            plan.mode() instanceof Rebuild rebuild
                ? rebuild.bytes()
                : evolved.rewrite().map(ColumnRewrite::bytes).orElse(0L)));
  }

  /**
   * Reports a load that splits its input. The plan is that of its {@link SplitLog}, and the parts
   * of the verdict have the summaries of their own tables.
   *
   * @param pattern the name that stands for all the tables
   */
  Result ofSplit(Result verdict, String pattern, OptionalLong snapshot) throws IOException {
    List<LoadSummary> parts =
        verdict.parts().stream()
            .flatMap(part -> part.result().stream())
            .flatMap(part -> part.section(LoadSummary.class).stream())
            .toList();
    return report(
        verdict,
        plan.backlog().size() == 0 ? notesOfNothingNew() : List.of(),
        new LoadSummary(
            pattern,
            snapshot,
            verdict.ok() ? plan.backlog().size() : 0,
            skipped(),
            namesLeftOut(),
            parts.stream().flatMap(part -> part.columnsAdded().stream()).distinct().toList(),
            parts.stream().flatMap(part -> part.columnsChanged().stream()).distinct().toList(),
            parts.stream().mapToLong(LoadSummary::bytesRewritten).sum()));
  }

  /** Reports a load whose input has an error, so that it adds no file. */
  Result refused(Result verdict) {
    boolean allSetAside =
        plan.table().metadata() == null && verdict.rejects() > 0 && verdict.fields().isEmpty();
    return notLoaded(
        verdict,
        allSetAside
            ? List.of("a new table needs a record that is not set aside, to take its columns from")
            : List.of());
  }

  /**
   * Reports a load that has no file to read.
   *
   * @param isPoll whether more loads follow, so that no error comes of having nothing yet
   */
  Result nothingNew(boolean isPoll) throws IOException {
    Result none = Result.of(List.of(), Optional.empty(), List.of(), plan.check().judge().caller());
    boolean isJudged =
        !isPoll && !plan.table().ledger().hasBatch() && plan.backlog().leftOut().files().isEmpty();
    return notLoaded(isJudged ? plan.judgeWithoutInput(none) : none, notesOfNothingNew());
  }

  private List<String> notesOfNothingNew() throws IOException {
    return plan.table().ledger().hasBatch()
        ? List.of("the table has a batch with this " + Option.BATCH_ID + " already")
        : plan.feed().sources().note().stream().toList();
  }

  private Result notLoaded(Result verdict, List<String> notes) {
    return report(
        verdict,
        notes,
        new LoadSummary(
            plan.table().connection().name(),
            OptionalLong.empty(),
            0,
            skipped(),
            namesLeftOut(),
            List.of(),
            List.of(),
            0));
  }

  private Result report(Result verdict, List<String> notes, LoadSummary summary) {
    LeftOutFiles leftOut = leftOut();
    Result result =
        verdict.withFindings(
            Stream.concat(leftOut.errors().stream(), verdict.findings().stream()).toList());
    for (List<String> more :
        List.of(notes, plan.lasting().notes(), leftOut.notes(), noteOn(summary.filesLeftOut()))) {
      for (String note : more) {
        result = result.withNote(note);
      }
    }
    return result.withSection(summary);
  }

  private int skipped() {
    return plan.isOfPart() ? 0 : plan.backlog().skipped();
  }

  private LeftOutFiles leftOut() {
    return plan.isOfPart() ? LeftOutFiles.NONE : plan.backlog().leftOut();
  }

  private List<String> namesLeftOut() {
    return leftOut().files().stream().map(file -> file.source().name()).sorted().toList();
  }

  private static List<String> noteOn(List<String> leftOut) {
    List<String> names =
        new ArrayList<>(leftOut.subList(0, Math.min(leftOut.size(), MOST_FILES_NAMED)));
    if (names.size() < leftOut.size()) {
      names.add(
          Words.number(leftOut.size() - names.size()) + " more, which " + Option.STATUS + " lists");
    }
    return names.isEmpty()
        ? List.of()
        : List.of("left out, and not in the table: " + Words.list(names, "and"));
  }
}
