package dev.joist.inference.rule;

import static java.util.stream.Collectors.joining;

import dev.joist.core.text.Option;
import dev.joist.core.text.Words;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.Type;
import dev.joist.inference.scan.Counts;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.scan.PathFields;
import dev.joist.inference.scan.Reshaper;
import dev.joist.inference.typing.Site;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Builds the notes of a result: messages that are neither errors nor warnings. For example, a note
 * says how many invalid records were left out, or suggests an option.
 */
final class Notes {

  private static final int MOST_NAMED = 5;

  private Notes() {}

  static List<String> about(
      Site root, Evidence evidence, RejectLimit limit, List<Finding> ofFields) {
    List<String> notes =
        evidence.isOfPart() && !limit.isExceededBy(evidence.counts())
            ? new ArrayList<>()
            : aboutTheInput(root, evidence, limit);
    if (evidence.feed().reshaper() == Reshaper.NONE && !evidence.shape().declared().isClosed()) {
      TaggedValues.in(root).map(TaggedValues.Export::note).ifPresent(notes::add);
    }
    List<SparseObject> sparse = SparseObject.in(root, ofFields);
    if (!sparse.isEmpty()) {
      notes.add(sparseObjects(sparse));
    }
    return notes;
  }

  private static List<String> aboutTheInput(Site root, Evidence evidence, RejectLimit limit) {
    List<String> notes = new ArrayList<>();
    Counts counts = evidence.counts();
    if (counts.setAside() > 0) {
      String share = Words.number(counts.setAside()) + " of " + Words.count(counts.all(), "record");
      notes.add(
          limit.isExceededBy(counts)
              ? share + " would be set aside, which is more than " + limit.asOption()
              : share + " set aside");
    }
    if (counts.filtered() > 0) {
      notes.add(Words.count(counts.filtered(), "record") + " left out by the recipe");
    }
    boolean asWritten = evidence.feed().reshaper() == Reshaper.NONE;
    if (counts.setAside() > 0 && !limit.isExceededBy(counts) && evidence.feed().hasRecipe()) {
      notes.add(
          "the rejects hold the original text of their records, with all that the recipe drops");
    }
    if (!evidence.keysLeftOut().isEmpty()) {
      notes.add(
          Option.RECORDS
              + " leaves out "
              + Words.list(evidence.keysLeftOut().stream().map(FieldPath::toString).toList(), "and")
              + (evidence.keysLeftOut().size() == Evidence.MOST_KEYS_LEFT_OUT
                  ? ", and perhaps more"
                  : ""));
    }
    evidence.sources().note().ifPresent(notes::add);
    if (!evidence.sources().syntax().pathFields()) {
      evidence.sources().all().stream()
          .flatMap(source -> PathFields.of(source).fields().stream())
          .findFirst()
          .ifPresent(
              field ->
                  notes.add(
                      "there are directories such as "
                          + field.name()
                          + "=...; "
                          + Option.PATH_FIELDS
                          + " adds each as a field"));
    }
    if (asWritten) {
      WrappedRecords.in(root, evidence).map(WrappedRecords::note).ifPresent(notes::add);
    }

    return notes;
  }

  private static String sparseObjects(List<SparseObject> all) {
    List<SparseObject> named =
        all.stream()
            .sorted(Comparator.comparingInt(object -> -object.findings()))
            .limit(2 * MOST_NAMED)
            .toList();
    boolean one = named.size() == 1;
    return Words.count(named.stream().mapToLong(SparseObject::findings).sum(), "finding")
        + " in "
        + (one
            ? "an object that holds few of its"
            : named.size() + " objects that hold few of their")
        + " keys at a time; "
        + named.stream()
            .map(object -> Advice.type(object.site().path(), Type.Scalar.JSON))
            .collect(joining(" "))
        + " keeps "
        + (one ? "it" : "them")
        + " as JSON text, and saves "
        + Words.count(
            named.stream().mapToLong(object -> object.site().columns() - 1).sum(), "column");
  }
}
