package dev.joist.inference.spi.rule;

import dev.joist.inference.FieldPath;
import dev.joist.inference.spi.scan.Counts;
import dev.joist.inference.spi.scan.Evidence;
import dev.joist.inference.spi.scan.Reshaper;
import dev.joist.inference.spi.schema.Site;
import dev.joist.inference.support.Quoting;
import dev.joist.inference.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a summary adds to the findings. */
final class Notes {
  /** The rules for which {@code joist suggest} has a cure. */
  private static final Set<String> CURABLE =
      Set.of(
          "union",
          "nested-list",
          "null-element",
          "null-density",
          "untyped-field",
          "number-range",
          "dynamic-keys",
          "key-name");

  private static final int MOST_NAMED = 5;

  private Notes() {}

  static List<String> about(
      Site root,
      Evidence evidence,
      List<Violation> errors,
      RejectLimit limit,
      Allowance allowance) {
    List<String> notes = new ArrayList<>();
    Counts counts = evidence.counts();
    if (counts.setAside() > 0) {
      String share = Words.number(counts.setAside()) + " of " + Words.count(counts.all(), "record");
      notes.add(
          limit.isPassedBy(counts)
              ? share + " would be set aside, which is more than --max-rejects " + limit
              : share + " set aside");
    }
    if (counts.filtered() > 0) {
      notes.add(Words.count(counts.filtered(), "record") + " left out by the recipe");
    }
    boolean asWritten = evidence.sources().reshaper() == Reshaper.NONE;
    int passedOver = evidence.sources().passedOver();
    if (passedOver > 0) {
      notes.add(
          Words.count(passedOver, "other file")
              + " passed over; --include GLOB chooses which files to read");
    }
    if (counts.all() == evidence.filesWithRecords().size()
        && asWritten
        && evidence.sources().syntax().recordsPath().isEmpty()) {
      evidence.mainList().map(list -> wrappedRecords(root, list)).ifPresent(notes::add);
    }
    shortestWayOn(errors, allowance).ifPresent(notes::add);
    if (asWritten
        && !root.shape().declared().isClosed()
        && errors.stream().anyMatch(error -> CURABLE.contains(error.rule().name()))) {
      notes.add("joist suggest writes a recipe that reshapes such fields to pass");
    }
    return notes;
  }

  static String allowOption(Violation violation) {
    String path = violation.path().isRoot() ? "" : ":" + violation.path();
    return "--allow " + Quoting.shell(violation.rule().name() + path);
  }

  private static Optional<String> shortestWayOn(List<Violation> errors, Allowance allowance) {
    List<Violation> allowable =
        errors.stream()
            .filter(error -> error.allowable() && allowance.isLenientOn(error.rule()))
            .toList();
    if (allowable.size() < 2) {
      return Optional.empty();
    }
    List<String> rules = allowable.stream().map(error -> error.rule().name()).distinct().toList();
    String option = rules.size() == 1 ? "--allow " + rules.get(0) : "--profile lenient";
    String which =
        allowable.size() == errors.size()
            ? "these errors"
            : Words.number(allowable.size()) + " of these errors";
    return Optional.of(option + " allows " + which + ", and loses no value");
  }

  private static String wrappedRecords(Site root, FieldPath list) {
    List<String> others = new ArrayList<>();
    addFieldsBeside(root, list, others);
    if (others.size() > MOST_NAMED) {
      others =
          List.of(
              String.join(", ", others.subList(0, MOST_NAMED - 1)),
              Words.number(others.size() - MOST_NAMED + 1) + " more");
    }
    return "each file is one object around a list of objects; for a row for each of those"
        + (others.isEmpty() ? "" : ", without " + Words.list(others, "and"))
        + ", add --records "
        + Quoting.shell(list.toString());
  }

  private static void addFieldsBeside(Site object, FieldPath list, List<String> others) {
    for (Site field : object.children()) {
      if (!list.startsWith(field.path())) {
        others.add(field.path().toString());
      } else if (!list.equals(field.path())) {
        addFieldsBeside(field, list, others);
      }
    }
  }
}
