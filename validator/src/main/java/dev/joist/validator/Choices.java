package dev.joist.validator;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Progress;
import dev.joist.inference.spi.rule.Judge;
import dev.joist.inference.spi.rule.RejectLimit;
import dev.joist.inference.spi.rule.Rule;
import dev.joist.inference.spi.scan.RecordCheck;
import dev.joist.inference.spi.scan.ScanOptions;
import dev.joist.inference.spi.scan.Screening;
import dev.joist.inference.spi.schema.Declared;
import dev.joist.inference.spi.schema.Typing;
import dev.joist.validator.internal.check.ContractCheck;
import dev.joist.validator.internal.rules.Allowances;
import dev.joist.validator.internal.rules.ContractRules;
import dev.joist.validator.internal.rules.KeysPresent;
import dev.joist.validator.internal.rules.PartitionValues;
import dev.joist.validator.internal.rules.RuleSets;
import dev.joist.validator.internal.rules.UnusedType;
import dev.joist.validator.spi.Check;
import dev.joist.validator.spi.Layout;
import dev.joist.validator.spi.Partition;
import java.io.Serializable;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** The settings of a validator as plain values, and the machinery that they make. */
record Choices(
    Profile profile,
    Allowances allowance,
    @Nullable Double maxNullDensity,
    boolean dates,
    Declared declared,
    List<FieldPath> declaredBeyondContract,
    @Nullable RejectLimit rejectLimit,
    List<String> partitions,
    List<FieldPath> primaryKey,
    int threads)
    implements Serializable {
  Check toCheck(Progress progress) {
    boolean drill = profile == Profile.DRILL;
    Typing typing =
        new Typing(
            dates,
            /* decimals= */ !drill,
            path -> allowance.allows(ContractRules.UNKNOWN_FIELD, path));
    List<Rule> rules =
        RuleSets.of(
            profile,
            maxNullDensity == null ? OptionalDouble.empty() : OptionalDouble.of(maxNullDensity));
    rules.add(new UnusedType(declaredBeyondContract));
    Judge judge =
        new Judge(typing, rules, allowance, rejectLimit == null ? RejectLimit.NONE : rejectLimit);
    Layout layout = new Layout(partitions.stream().map(Partition::parse).toList(), primaryKey);
    List<RecordCheck> checks =
        List.of(
            new ContractCheck(declared, primaryKey, allowance),
            new KeysPresent(primaryKey),
            new PartitionValues(layout.partitions(), allowance));
    Screening screening = new Screening(declared, checks, /* setAside= */ rejectLimit != null);
    return new Check(
        judge, ScanOptions.of(/* perFile= */ drill, screening, progress), layout, threads);
  }
}
