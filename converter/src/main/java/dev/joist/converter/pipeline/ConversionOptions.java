package dev.joist.converter.pipeline;

import dev.joist.converter.layout.Layout;
import dev.joist.converter.layout.LayoutFit;
import dev.joist.converter.parquet.FileOptions;
import dev.joist.converter.sink.FileSink;
import dev.joist.core.Facade;
import dev.joist.core.source.Sources;
import dev.joist.core.storage.Storage;
import dev.joist.inference.Input;
import dev.joist.inference.Result;
import dev.joist.inference.rule.EmptyFile;
import dev.joist.inference.rule.RejectLimit;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.Reshaper;
import dev.joist.validator.Validator;
import dev.joist.validator.check.Check;
import java.io.Serializable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a converter was told, as plain values that can be sent to other machines.
 *
 * @param rejectLimit null if no record is set aside
 * @param recipe null if there is none, or it comes with the input
 * @param amendment what the output itself asks of the records
 */
public record ConversionOptions(
    Validator validator,
    Layout layout,
    @Nullable RejectLimit rejectLimit,
    @Nullable Reshaper recipe,
    FileOptions files,
    boolean overwrite,
    Amendment amendment)
    implements Serializable {

  /** Changes a validator's check. */
  public interface Amendment extends Serializable {
    Amendment NONE = new None();

    Check amend(Check check);
  }

  /** As a lambda that can be sent, it would take milliseconds to link at every start. */
  private record None() implements Amendment {
    @Override
    public Check amend(Check check) {
      return check;
    }
  }

  /** Returns the validator's check, with what a conversion adds to it. */
  public Check check() {
    Check check = layout.extend(amendment.amend(Facade.unwrap(validator)));
    return rejectLimit == null ? check : check.settingAside(rejectLimit);
  }

  /** Looks up an input. */
  public Feed feed(Input input, Storage storage) {
    return feed(input, Feed.of(input, storage).sources());
  }

  /** Returns the feed of some of an input's sources. */
  public Feed feed(Input input, Sources sources) {
    return layout.markDeletions(
        Feed.of(recipe == null ? input : Feed.reshape(input, recipe), sources));
  }

  public Result verdict(Check check, Evidence evidence) {
    Result verdict = check.verdict(evidence);
    LayoutFit.check(layout, verdict, check.judge().typing(), evidence);
    return verdict.ok() && !layout.primaryKey().isEmpty()
        ? verdict.withRows(Optional.empty())
        : verdict;
  }

  public FileSink.Mode mode(boolean dataSet) {
    return new FileSink.Mode(
        dataSet,
        overwrite,
        Facade.unwrap(validator).judge().allowance().allowsByName(EmptyFile.DOC));
  }
}
