package dev.joist.validator.rule;

import dev.joist.inference.Finding;
import dev.joist.inference.Location;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.rule.Rule;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.typing.Site;
import java.util.List;

/**
 * Reports a keyword in the contract (a JSON Schema) that looks like a constraint but has no effect,
 * such as the misspelled {@code maximun}.
 */
public record UnusedKeyword(List<KeywordMention> mentions) implements Rule {
  public static final RuleDoc DOC =
      new RuleDoc(
          "unused-keyword",
          "a keyword in the contract would have no effect. It is a misspelled keyword or format, or it needs a newer draft than the contract's $schema",
          "JSON Schema ignores keywords that it does not know, so the contract would check less than it seems to.",
          "correct the contract; if the keyword is your own, start its name with x-, as in x-owner",
          "pass over the keyword",
          new RuleDoc.Example(
              "{\"properties\": {\"id\": {\"type\": \"integer\", \"maximun\": 9}}}",
              "{\"properties\": {\"id\": {\"type\": \"integer\", \"maximum\": 9}}}",
              "--schema"),
          RuleDoc.Tag.WHOLE_INPUT);

  @Override
  public RuleDoc doc() {
    return DOC;
  }

  @Override
  public List<Finding> check(Site site, Site parent, Evidence evidence) {
    return site.path().isRoot() ? findings() : List.of();
  }

  public List<Finding> findings() {
    return mentions.stream()
        .map(
            found ->
                new Finding(
                        DOC,
                        found.path(),
                        1,
                        List.of(new Location(found.file(), found.line(), found.column(), "")),
                        found.message())
                    .withFix(found.fix()))
        .toList();
  }
}
