package dev.joist.converter.pipeline;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.Converter;
import dev.joist.converter.expectation.Expectations;
import dev.joist.converter.layout.Layout;
import dev.joist.core.Accessor;
import dev.joist.core.source.Selection;
import dev.joist.core.storage.Storage;
import dev.joist.core.storage.StoragePath;
import dev.joist.inference.Input;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.InputSettings;
import dev.joist.inference.scan.OnlyPart;
import dev.joist.inference.scan.Reshaper;
import dev.joist.inference.scan.SplitValue;
import dev.joist.recipe.Recipe;
import dev.joist.validator.check.ValidatorSettings;
import java.io.IOException;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a {@link Converter}, for use by Joist's other packages and modules.
 *
 * @param choseCodec whether the user chose the codec, rather than leaving the default
 * @param rejects the file for rejected records; null if the run keeps no rejects
 * @param split null if the input is not split
 */
public record ConverterSettings(
    ConversionOptions options,
    boolean choseCodec,
    boolean overwrite,
    List<Recipe> recipes,
    @Nullable PathName rejects,
    @Nullable SplitSettings split,
    Engine engine) {
  public static final Accessor<Converter, ConverterSettings> ACCESS = new Accessor<>();

  /** A path as the user gave it, to be resolved once the run's {@link Storage} is known. */
  public interface PathName {
    StoragePath in(Storage storage) throws IOException;
  }

  public static ConverterSettings of(Converter converter) {
    return ACCESS.settingsOf(converter);
  }

  /**
   * Returns these settings with another {@link Engine}, which decides whether rows are processed in
   * this process or on a cluster.
   */
  public ConverterSettings on(Engine other) {
    if (split != null) {
      other.checkCanSplit();
    }
    return new ConverterSettings(options, choseCodec, overwrite, recipes, rejects, split, other)
        .referringTo(dataSet -> dataSet.on(other));
  }

  /** Returns these settings with another view of each data set that they refer to. */
  public ConverterSettings referringTo(UnaryOperator<DataSetSettings> change) {
    Expectations changed =
        options.expectations().referringTo(other -> change.apply((DataSetSettings) other));
    return with(options.with(changed));
  }

  public ConverterSettings with(ConversionOptions other) {
    return new ConverterSettings(other, choseCodec, overwrite, recipes, rejects, split, engine);
  }

  /** Returns whether the run is for all parts of a split input. */
  public boolean splits() {
    return split != null && split.only() == null;
  }

  /**
   * Returns whether the run is for one part of a split input. The run of the whole then sees to the
   * files and the rejects.
   */
  public boolean isOfPart() {
    return split != null && split.only() != null;
  }

  /** Returns the settings for one part of the input. */
  public ConverterSettings ofPart(SplitValue part) {
    SplitSettings all = requireNonNull(split);
    ConversionOptions own =
        all.validators() == null
            ? options
            : options.with(ValidatorSettings.of(all.validators().apply(part.name())));
    return new ConverterSettings(
        own,
        choseCodec,
        overwrite,
        recipes,
        /* rejects= */ null,
        new SplitSettings(all.field(), all.validators(), part),
        engine);
  }

  /** Returns these settings without the split, for other rows than the input's. */
  public ConverterSettings unsplit() {
    return new ConverterSettings(
        options, choseCodec, overwrite, recipes, rejects, /* split= */ null, engine);
  }

  /**
   * Returns the rows that a run with this layout takes of some records: with its deletions marked,
   * and only those of its part.
   */
  public Feed rowsOf(Feed records, Layout layout) {
    Feed marked = layout.markDeletions(records, split == null ? List.of() : List.of(split.field()));
    return split == null || split.only() == null
        ? marked
        : new Feed(marked.sources(), new OnlyPart(marked.reshaper(), split.field(), split.only()));
  }

  public Converter toConverter() {
    return ACCESS.create(this);
  }

  /**
   * Returns the input with this converter's recipes (scripts that transform each record) added.
   * They run after any recipes that the input already has.
   */
  public Input reshaped(Input input) {
    for (Recipe recipe : recipes) {
      input = recipe.applyTo(input);
    }
    return input;
  }

  /**
   * Returns this converter's recipes as a single transformation, for records that are appended one
   * at a time rather than read from an input.
   */
  public Reshaper reshaper() {
    return InputSettings.of(reshaped(Input.builder().build())).reshaper().started();
  }

  /**
   * Looks up an input's files, and returns them together with the recipes and the delete condition
   * to apply to their records.
   */
  public Feed feed(Input input) {
    return feed(input, Selection.Expected.SOME);
  }

  Feed feed(Input input, Selection.Expected expected) {
    return rowsOf(Feed.of(reshaped(input), engine.storageOf(input), expected), options.layout());
  }
}
