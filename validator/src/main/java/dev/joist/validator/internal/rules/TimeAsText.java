package dev.joist.validator.internal.rules;

import dev.joist.core.tape.TimeText;
import dev.joist.core.text.Option;
import dev.joist.core.text.Words;
import dev.joist.inference.Finding;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.Type;
import dev.joist.inference.rule.Advice;
import dev.joist.inference.rule.Rule;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.shape.TimeForms;
import dev.joist.inference.shape.Trait;
import dev.joist.inference.shape.TypeQueries;
import dev.joist.inference.typing.Site;
import java.util.ArrayList;
import java.util.List;

/** Warns when a field is stored as a string although each of its values is a date or time. */
public record TimeAsText(boolean offersNanos) implements Rule {
  static final RuleDoc DOC =
      new RuleDoc(
          "time-text",
          "a field stays a string although its values look like times. They have offsets other than UTC, digits past the microsecond, a mix of forms, or an unusual spelling",
          "Storing such values as timestamps would lose an offset or some digits, or would be a guess. But as strings, they do not sort or compare as times.",
          "pass --normalize-times to store instants in UTC that are cut to microseconds, declare a type, or parse them in a recipe; --no-dates or --type PATH=string keeps the strings",
          /* ifAllowed= */ "",
          new RuleDoc.Example(
              "{\"at\": \"2026-03-01T11:00:00+01:00\"}", "{\"at\": \"2026-03-01T10:00:00Z\"}"),
          RuleDoc.Tag.WHOLE_INPUT,
          RuleDoc.Tag.WARNING);

  private static final int ZONED = TimeText.UTC | TimeText.OFFSET;

  @Override
  public RuleDoc doc() {
    return DOC;
  }

  @Override
  public boolean concernsOnlyNewColumns() {
    return true;
  }

  @Override
  public List<Finding> check(Site site, Site parent, Evidence evidence) {
    if (!TypeQueries.isString(site.type()) || site.basis() != Site.Basis.VALUES) {
      return List.of();
    }
    int forms = site.shape().timeForms();
    if ((forms & TimeText.TEXT) != 0) {
      long spellings = site.shape().timeSpellings();
      return spellings == 0
          ? List.of()
          : warn(
              site,
              "are not spelled as in ISO 8601",
              "read them with " + Advice.parseTimes(site.path(), spellings));
    }
    List<String> sorts = new ArrayList<>();
    addIf(forms & TimeText.DATE, "dates", sorts);
    addIf(forms & TimeText.LOCAL, "times without an offset", sorts);
    addIf(forms & ZONED, "times with an offset", sorts);
    return sorts.size() > 1
        ? warn(site, "are a mix of " + Words.list(sorts, "and"), "send one form")
        : wouldLose(site, forms);
  }

  private List<Finding> wouldLose(Site site, int forms) {
    List<String> losses = new ArrayList<>();
    addIf(forms & TimeText.OFFSET, "offsets other than UTC's", losses);
    addIf(forms & TimeText.FINE, "digits past the microsecond", losses);
    String fix =
        ((forms & TimeText.FINE) == 0 ? "store each as its instant" : "cut each to microseconds")
            + " with "
            + Option.NORMALIZE_TIMES;
    Type nanos =
        (forms & ZONED) == 0 ? Type.Scalar.LOCAL_TIMESTAMP_NANOS : Type.Scalar.TIMESTAMP_NANOS;
    if (offersNanos && (forms & TimeText.FINE) != 0 && TimeForms.fit(forms, TimeForms.of(nanos))) {
      fix += ", keep nine digits with " + Advice.type(site.path(), nanos);
    }
    return warn(site, "have " + Words.list(losses, "and") + ", which a timestamp would lose", fix);
  }

  private static List<Finding> warn(Site site, String cause, String fix) {
    return List.of(
        site.shape()
            .tally(Trait.STRING)
            .finding(DOC, site.path(), site.path() + " stays a string, because its times " + cause)
            .withFix(
                fix + ", or keep the strings with " + Advice.type(site.path(), Type.Scalar.STRING))
            .asWarning());
  }

  private static void addIf(int forms, String phrase, List<String> phrases) {
    if (forms != 0) {
      phrases.add(phrase);
    }
  }
}
