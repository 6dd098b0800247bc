package dev.joist.validator;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Progress;
import dev.joist.inference.rule.Judge;
import dev.joist.inference.rule.RejectLimit;
import dev.joist.inference.rule.Rule;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.typing.Typing;
import dev.joist.validator.check.Check;
import dev.joist.validator.internal.rules.Allowances;
import dev.joist.validator.internal.rules.RuleSets;
import dev.joist.validator.internal.rules.TimeAsText;
import dev.joist.validator.rule.ContractRules;
import dev.joist.validator.rule.KeywordMention;
import dev.joist.validator.rule.UnusedKeyword;
import dev.joist.validator.rule.UnusedPath;
import java.io.Serializable;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** The settings of a validator as plain values, and the machinery that they make. */
record Choices(
    Profile profile,
    Allowances allowance,
    @Nullable Double maxNullDensity,
    Typing.Times times,
    Declared declared,
    List<FieldPath> declaredBeyondContract,
    List<KeywordMention> unusedKeywords,
    int threads)
    implements Serializable {
  Check toCheck(Progress progress) {
    boolean drill = profile == Profile.DRILL;
    Typing typing =
        new Typing(
            times,
            /* decimals= */ !drill,
            path -> allowance.allows(ContractRules.UNKNOWN_FIELD, path),
            /* storesUntyped= */ true);
    List<Rule> rules =
        RuleSets.of(
            drill,
            maxNullDensity == null ? OptionalDouble.empty() : OptionalDouble.of(maxNullDensity));
    rules.add(new UnusedPath(declaredBeyondContract));
    rules.add(new UnusedKeyword(unusedKeywords));
    if (times.inferred()) {
      rules.add(new TimeAsText());
    }
    return Check.of(
        new Judge(typing, rules, allowance, RejectLimit.NONE),
        declared,
        /* perFile= */ drill,
        progress,
        threads);
  }

  /** It is also the serialized form of a validator. */
  private Object readResolve() {
    return new Validator(this, Progress.NONE);
  }
}
