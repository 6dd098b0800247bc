package dev.joist.converter.expectation;

import dev.joist.converter.compare.Offenders;
import dev.joist.converter.compare.ScannedRows;
import dev.joist.inference.Finding;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The finding of an {@link Expectation}.
 *
 * @param files the names of files that are at fault; empty if only all files together are
 */
public record Breach(Finding finding, Set<String> files) {
  static Optional<Breach> of(Finding finding, Offenders offenders, ScannedRows rows) {
    return Optional.of(
        new Breach(
            finding,
            offenders.files().stream()
                .map(file -> rows.evidence().sources().all().get(file).name())
                .collect(Collectors.toSet())));
  }

  /** Returns whether the rows may pass later as they are, once other files have come. */
  public boolean mayPassLater() {
    return !finding.doc().equals(NotUnique.DOC);
  }
}
