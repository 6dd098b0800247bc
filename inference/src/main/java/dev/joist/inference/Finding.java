package dev.joist.inference;

import java.util.List;
import java.util.Optional;

/**
 * An error or warning that reports one broken rule at one field path. A single finding covers all
 * the offending values at that path. A user can <em>allow</em> some rules, which turns their
 * findings from errors into warnings.
 *
 * @param doc the rule
 * @param severity an error or a warning; a finding whose rule the user allowed is a warning
 * @param path the field; empty for a whole record or file
 * @param count how many values break the rule
 * @param message what is wrong; it quotes no data value
 * @param fix what the user can do about the finding
 * @param locations where the first five of the values are in the input
 * @param allowable whether allowing the rule turns this finding into a warning
 * @param expectation what the user asked of the rows, such as {@code total >= 0} for an assertion.
 *     It tells apart two findings of one rule and path. Empty for a rule that needs no asking
 * @param dataset the name of the data set that has the finding, in a run of several data sets
 * @param part the value whose rows have the finding, in a run that splits its input
 */
public record Finding(
    RuleDoc doc,
    Severity severity,
    FieldPath path,
    long count,
    String message,
    String fix,
    List<Location> locations,
    boolean allowable,
    String expectation,
    Optional<String> dataset,
    Optional<String> part) {

  /** Copies the locations. */
  public Finding {
    locations = List.copyOf(locations);
  }

  /** Creates a finding of a rule that needs no asking, in a run of one data set. */
  public Finding(
      RuleDoc doc,
      Severity severity,
      FieldPath path,
      long count,
      String message,
      String fix,
      List<Location> locations,
      boolean allowable) {
    this(
        doc,
        severity,
        path,
        count,
        message,
        fix,
        locations,
        allowable,
        "",
        Optional.empty(),
        Optional.empty());
  }

  /** Creates an error whose fix is the rule's default advice, {@link RuleDoc#remedy}. */
  public Finding(
      RuleDoc doc, FieldPath path, long count, List<Location> locations, String message) {
    this(doc, Severity.ERROR, path, count, message, doc.remedy(), locations, doc.canBeAllowed());
  }

  /** Returns the rule's name, such as {@code union}. */
  public String rule() {
    return doc.name();
  }

  /** Returns whether this finding fails the run. */
  public boolean isError() {
    return severity == Severity.ERROR;
  }

  /** Returns a copy of this finding with another fix. */
  public Finding withFix(String fix) {
    return new Finding(
        doc, severity, path, count, message, fix, locations, allowable, expectation, dataset, part);
  }

  /** Returns a copy of this finding with other locations. */
  public Finding withLocations(List<Location> locations) {
    return new Finding(
        doc, severity, path, count, message, fix, locations, allowable, expectation, dataset, part);
  }

  /** Returns a copy of this finding that is a warning. */
  public Finding asWarning() {
    return new Finding(
        doc,
        Severity.WARNING,
        path,
        count,
        message,
        fix,
        locations,
        allowable,
        expectation,
        dataset,
        part);
  }

  /** Returns a copy of this finding that is an error. */
  public Finding asError() {
    return new Finding(
        doc,
        Severity.ERROR,
        path,
        count,
        message,
        fix,
        locations,
        allowable,
        expectation,
        dataset,
        part);
  }

  /** Returns a copy of this finding that is about something which the user asked of the rows. */
  public Finding expecting(String expectation) {
    return new Finding(
        doc, severity, path, count, message, fix, locations, allowable, expectation, dataset, part);
  }

  /** Returns a copy of this finding that belongs to a data set. */
  Finding inDataSet(String name) {
    return new Finding(
        doc,
        severity,
        path,
        count,
        message,
        fix,
        locations,
        allowable,
        expectation,
        Optional.of(name),
        part);
  }

  /** Returns a copy of this finding that belongs to one part of a split input. */
  Finding inPart(String value) {
    return new Finding(
        doc,
        severity,
        path,
        count,
        message,
        fix,
        locations,
        allowable,
        expectation,
        dataset,
        Optional.of(value));
  }

  /** Returns a copy of this finding that stays an error, even if the user allows its rule. */
  public Finding neverAllowed() {
    return new Finding(
        doc, severity, path, count, message, fix, locations, false, expectation, dataset, part);
  }

  /**
   * Returns a copy of this finding that names each option as the caller knows it: as a command-line
   * flag or as a builder method. The file names in locations get the same treatment, because an
   * error in an expression that was passed as an option uses the option's name as its file name.
   */
  Finding wordedFor(Caller caller) {
    List<Location> worded =
        locations.stream()
            .map(at -> new Location(caller.word(at.file()), at.line(), at.column(), at.value()))
            .toList();
    return new Finding(
        doc,
        severity,
        path,
        count,
        caller.word(message),
        caller.word(fix),
        worded,
        allowable,
        expectation,
        dataset,
        part);
  }
}
