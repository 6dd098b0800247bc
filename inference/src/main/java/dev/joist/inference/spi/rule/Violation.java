package dev.joist.inference.spi.rule;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Location;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.spi.schema.Site;
import dev.joist.inference.spi.shape.Tally;
import dev.joist.inference.spi.shape.Trait;
import java.util.List;
import java.util.stream.Stream;

/**
 * A finding before it is known whether it is allowed.
 *
 * @param advice what to change in the data
 * @param allowable false if the values could not be stored even though the rule can be allowed
 * @param setAside whether every record that has it was left out
 * @param advisory whether it is a warning whatever is allowed
 */
public record Violation(
    RuleDoc rule,
    FieldPath path,
    long count,
    List<Location> locations,
    String message,
    String advice,
    boolean allowable,
    boolean setAside,
    boolean advisory) {
  /** Creates a violation with the rule's usual remedy. */
  public Violation(
      RuleDoc rule, FieldPath path, long count, List<Location> locations, String message) {
    this(
        rule,
        path,
        count,
        locations,
        message,
        rule.remedy(),
        rule.ifAllowed().isPresent(),
        false,
        false);
  }

  /** Creates a violation by the values of a tally, with the rule's usual remedy. */
  public Violation(RuleDoc rule, FieldPath path, Tally offenders, String message) {
    this(rule, path, offenders.count(), offenders.locations(), message);
  }

  public Violation withAdvice(String advice) {
    return new Violation(
        rule, path, count, locations, message, advice, allowable, setAside, advisory);
  }

  public Violation asAdvisory() {
    return new Violation(rule, path, count, locations, message, advice, allowable, setAside, true);
  }

  public Violation neverAllowed() {
    return new Violation(rule, path, count, locations, message, advice, false, setAside, advisory);
  }

  /** Returns this violation as one that is allowed only if JSON text can hold the site's values. */
  public Violation storedAsJson(Site site) {
    return site.shape().holds(Trait.NOT_FINITE)
        ? withAdvice(
                advice + "; JSON text cannot hold its NaN or Infinity, so this cannot be allowed")
            .neverAllowed()
        : this;
  }

  /** Returns this and another of the same rule and path as one. */
  Violation and(Violation other) {
    List<Location> both =
        Stream.concat(locations.stream(), other.locations.stream())
            .limit(Tally.SIGHTINGS_KEPT)
            .toList();
    return new Violation(
        rule,
        path,
        count + other.count,
        both,
        message + "; " + other.message,
        advice + "; " + other.advice,
        allowable && other.allowable,
        setAside && other.setAside,
        advisory && other.advisory);
  }
}
