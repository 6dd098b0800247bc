package dev.joist.inference.spi.rule;

import dev.joist.inference.Type;
import dev.joist.inference.spi.scan.Counts;
import dev.joist.inference.spi.scan.Evidence;
import dev.joist.inference.spi.scan.Reshaper;
import dev.joist.inference.spi.schema.Site;
import dev.joist.inference.spi.shape.Trait;
import dev.joist.inference.support.Quoting;
import dev.joist.inference.support.Words;
import java.util.ArrayList;
import java.util.Comparator;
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

  private Notes() {}

  static List<String> about(
      Site root, Evidence evidence, List<Violation> errors, RejectLimit limit) {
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
    if (asWritten
        && counts.all() == evidence.filesWithRecords().size()
        && evidence.sources().syntax().recordsPath().isEmpty()) {
      longestListOfObjects(root).map(Notes::wrappedRecords).ifPresent(notes::add);
    }
    shortestWayOn(errors).ifPresent(notes::add);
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

  private static Optional<String> shortestWayOn(List<Violation> errors) {
    List<Violation> allowable = errors.stream().filter(Violation::allowable).toList();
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

  /** Returns the elements of the longest list of objects that keys alone lead to. */
  private static Optional<Site> longestListOfObjects(Site object) {
    List<Site> candidates = new ArrayList<>();
    for (Site child : object.children()) {
      if (child.type() instanceof Type.Struct) {
        longestListOfObjects(child).ifPresent(candidates::add);
      } else if (child.type() instanceof Type.ListOf
          && child.children().get(0).shape().count(Trait.OBJECT) > 0) {
        candidates.add(child);
      }
    }
    return candidates.stream()
        .max(Comparator.comparingLong(list -> list.children().get(0).places()));
  }

  private static String wrappedRecords(Site list) {
    return "the input is one object around a list of objects; for a row for each of those, add --records "
        + Quoting.shell(list.path().toString());
  }
}
