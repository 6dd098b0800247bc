package dev.joist.inference.scan;

import dev.joist.core.Facade;
import dev.joist.core.source.KnownArchives;
import dev.joist.core.source.Selection;
import dev.joist.core.source.Sources;
import dev.joist.core.storage.Storage;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import java.io.IOException;

/** An input with its files looked up, and what reshapes its records. */
public record Feed(Sources sources, Reshaper reshaper) {
  private static final class ReshapedInput extends Input {
    private final Reshaper reshaper;

    ReshapedInput(Input input, Reshaper reshaper) {
      super(unwrap(input));
      this.reshaper = reshaper;
    }
  }

  /** Looks up the files from this process. */
  public static Feed of(Input input) {
    return of(input, Facade.unwrap(input).storage());
  }

  public static Feed of(Input input, Storage storage) {
    try {
      return new Feed(
          Facade.unwrap(input).findIn(storage, Selection.Expected.SOME, KnownArchives.NONE),
          reshaperOf(input));
    } catch (IOException e) {
      throw JoistException.cannot("look up the input", e);
    }
  }

  /** Returns the feed of some of an input's sources, which are looked up already. */
  public static Feed of(Input input, Sources sources) {
    return new Feed(sources, reshaperOf(input));
  }

  /** Returns an input whose records are reshaped, after any reshaping that it already has. */
  public static Input reshape(Input input, Reshaper reshaper) {
    return new ReshapedInput(input, reshaperOf(input).then(reshaper));
  }

  public boolean hasRecipe() {
    return reshaper.recipeHash().isPresent();
  }

  private static Reshaper reshaperOf(Input input) {
    return input instanceof ReshapedInput reshaped ? reshaped.reshaper : Reshaper.NONE;
  }
}
