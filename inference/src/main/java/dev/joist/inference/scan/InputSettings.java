package dev.joist.inference.scan;

import dev.joist.core.Accessor;
import dev.joist.core.source.Selection;
import dev.joist.inference.Input;

/**
 * What an {@link Input} holds: the files that were named, and the recipes (scripts that transform
 * records) to apply to them.
 */
public record InputSettings(Selection selection, Reshaper reshaper) {
  public static final Accessor<Input, InputSettings> ACCESS = new Accessor<>();

  public static InputSettings of(Input input) {
    return ACCESS.settingsOf(input);
  }

  /**
   * Returns a new input that applies {@code next} to each record, after any recipes that this input
   * already has.
   */
  public Input reshapedBy(Reshaper next) {
    return ACCESS.create(new InputSettings(selection, reshaper.then(next)));
  }
}
