package dev.joist.inference.scan;

import static java.util.Objects.requireNonNull;

import dev.joist.core.text.Words;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.shape.Shape;
import dev.joist.inference.shape.Sighting;
import dev.joist.inference.shape.Tally;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Merges the evidence of each part of a split input, and finds the values that cannot be parts.
 * Pieces must be added in input order.
 */
public final class SplitEvidence {
  private final Feed feed;
  private final ScanOptions options;
  private final FieldPath field;
  private final Map<String, SplitValue> byName = new HashMap<>();

  /** In the order in which the parts first appear. */
  private final Map<SplitValue, EvidenceMerger> parts = new LinkedHashMap<>();

  /** The same mergers, for the worker threads. */
  private final Map<SplitValue, EvidenceMerger> published = new ConcurrentHashMap<>();

  private final Set<SplitValue> namesakes = new HashSet<>();
  private final Map<SplitValue, Sighting> firstPlaces = new HashMap<>();
  private final List<Sighting> clashes = new ArrayList<>();
  private @Nullable Sighting oneTooMany;

  SplitEvidence(Feed feed, ScanOptions options, SplitBy splitBy) {
    this.feed = feed;
    this.options = options;
    field = splitBy.field();
    splitBy.known().forEach(value -> byName.put(value.name(), value));
  }

  /**
   * Returns the evidence of each part. There is none if there are too many, since which of them
   * were judged then depends on timing.
   */
  public Map<SplitValue, EvidenceMerger> parts() {
    return oneTooMany == null ? parts : Map.of();
  }

  public boolean hasFailed() {
    return oneTooMany != null || !namesakes.isEmpty();
  }

  /** Returns the errors about the values as a whole. */
  public List<Finding> findings() {
    List<Finding> findings = new ArrayList<>();
    if (!namesakes.isEmpty()) {
      findings.add(
          new Finding(
                  SplitBy.DOC,
                  field,
                  namesakes.size(),
                  clashes.stream().limit(Tally.SIGHTINGS_KEPT).map(Sighting::location).toList(),
                  field
                      + " has "
                      + Words.count(namesakes.size(), "value")
                      + " with the name of another"
                      + (clashes.size() > namesakes.size() ? "" : ", here or in an earlier load"))
              .withFix("spell each value in one way, which a recipe can do")
              .expecting("names"));
    }
    if (oneTooMany != null) {
      findings.add(
          new Finding(
                  SplitBy.DOC,
                  field,
                  1,
                  List.of(oneTooMany.location()),
                  field + " has more than " + Words.number(SplitBy.MOST_PARTS) + " values")
              .withFix("split by a field that has one value for each type of record")
              .expecting("count"));
    }
    return findings;
  }

  @Nullable Shape precedentOf(SplitValue value) {
    EvidenceMerger part = published.get(value);
    return part == null ? null : part.precedent();
  }

  void add(PieceParts piece) {
    for (SplitValue value : piece.all.keySet()) {
      if (oneTooMany == null && !parts.containsKey(value) && !namesakes.contains(value)) {
        admit(value, piece);
      }
      EvidenceMerger part = parts.get(value);
      ScannedPiece rows = piece.judged.get(value);
      if (part != null && rows != null) {
        part.addOfPart(rows.evidence());
      }
    }
  }

  void finish() {
    parts.values().forEach(EvidenceMerger::finishPart);
  }

  private void admit(SplitValue value, PieceParts piece) {
    Sighting place = requireNonNull(piece.sightings.get(value));
    SplitValue named = byName.getOrDefault(value.name(), value);
    if (byName.size() + namesakes.size() + (byName.containsValue(value) ? 0 : 1)
        > SplitBy.MOST_PARTS) {
      oneTooMany = place;
      return;
    }
    if (!named.equals(value)) {
      namesakes.add(value);
      Optional.ofNullable(firstPlaces.remove(named)).ifPresent(clashes::add);
      clashes.add(place);
      return;
    }
    byName.put(value.name(), value);
    firstPlaces.put(value, place);
    // A part has no rows here only if a later piece has already shown that there are too many.
    ScannedPiece rows = piece.judged.get(value);
    EvidenceMerger part =
        EvidenceMerger.ofPart(
            feed, rows == null ? options : options.withRequirements(rows.requirements()));
    parts.put(value, part);
    published.put(value, part);
  }
}
