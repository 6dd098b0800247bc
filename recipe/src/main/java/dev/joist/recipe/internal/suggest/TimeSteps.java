package dev.joist.recipe.internal.suggest;

import static java.util.stream.Collectors.joining;

import dev.joist.core.tape.TimeSpellings;
import dev.joist.core.tape.TimeText;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import dev.joist.inference.rule.Advice;
import dev.joist.inference.shape.TimeForms;
import dev.joist.inference.typing.Site;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes the recipe steps that give a type to the times which would stay strings. */
final class TimeSteps {
  private static final int ZONED = TimeText.UTC | TimeText.OFFSET;

  private TimeSteps() {}

  /** Returns the steps for each {@code time-text} warning that has a fix. */
  static String of(Result result, Site record) {
    Set<FieldPath> warned =
        result.findings().stream()
            .filter(finding -> finding.rule().equals("time-text"))
            .map(Finding::path)
            .collect(Collectors.toSet());
    return record.withDescendants().stream()
        .filter(site -> warned.contains(site.path()))
        .map(
            site -> (site.shape().timeForms() & TimeText.TEXT) != 0 ? parsing(site) : casting(site))
        .collect(joining());
  }

  private static String parsing(Site site) {
    List<String> steps = Advice.stepsThatParseTimes(site.path(), site.shape().timeSpellings());
    boolean hasOffset =
        TimeSpellings.patterns(site.shape().timeSpellings()).get(0).matches(".*[xX].*");
    // A guess could swap the day and the month of every row, so the user must choose.
    return steps.size() == 1
        ? FixSteps.commented(
            "The times of "
                + site.path()
                + " are not spelled as in ISO 8601"
                + (hasOffset ? ". Each is stored as an instant, without its offset" : ""),
            steps.get(0))
        : FixSteps.commented(
            "In "
                + site.path()
                + ", either the month or the day comes first. Take the # from the step that is right",
            steps.stream().map(step -> "# " + step).collect(joining("\n")));
  }

  private static String casting(Site site) {
    int forms = site.shape().timeForms();
    boolean isZoned = (forms & ZONED) != 0;
    Type type =
        (forms & TimeText.FINE) == 0
            ? Type.Scalar.TIMESTAMP
            : isZoned ? Type.Scalar.TIMESTAMP_NANOS : Type.Scalar.LOCAL_TIMESTAMP_NANOS;
    if (!TimeForms.fit(forms, TimeForms.of(type))) {
      return "";
    }
    String step = "cast " + site.path() + " as " + type;
    return (forms & TimeText.OFFSET) == 0
        ? FixSteps.commented(
            "The times of "
                + site.path()
                + " have digits past the microsecond. This type keeps them, but Spark 4.1 cannot read it",
            step)
        : FixSteps.commented(
            "A timestamp would keep the instants of "
                + site.path()
                + ", but lose their offsets. If that is fine, take the # from this step",
            "# " + step);
  }
}
