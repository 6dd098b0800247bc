package dev.joist.converter.pipeline;

import dev.joist.converter.Converter;
import dev.joist.converter.expectation.Expectations;
import dev.joist.core.Accessor;
import dev.joist.core.source.Selection;
import dev.joist.core.storage.Storage;
import dev.joist.core.storage.StoragePath;
import dev.joist.inference.Input;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.InputSettings;
import dev.joist.inference.scan.Reshaper;
import dev.joist.recipe.Recipe;
import java.io.IOException;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a {@link Converter}, for use by Joist's other packages and modules.
 *
 * @param choseCodec whether the user chose the codec, rather than leaving the default
 * @param rejects the file for rejected records; null if the run keeps no rejects
 */
public record ConverterSettings(
    ConversionOptions options,
    boolean choseCodec,
    boolean overwrite,
    List<Recipe> recipes,
    @Nullable PathName rejects,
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
    return new ConverterSettings(options, choseCodec, overwrite, recipes, rejects, other)
        .referringTo(dataSet -> dataSet.on(other));
  }

  /** Returns these settings with another view of each data set that they refer to. */
  public ConverterSettings referringTo(UnaryOperator<DataSetSettings> change) {
    Expectations changed =
        options.expectations().referringTo(other -> change.apply((DataSetSettings) other));
    return new ConverterSettings(
        options.with(changed), choseCodec, overwrite, recipes, rejects, engine);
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
    return options
        .layout()
        .markDeletions(Feed.of(reshaped(input), engine.storageOf(input), expected), List.of());
  }
}
