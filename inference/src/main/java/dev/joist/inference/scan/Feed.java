package dev.joist.inference.scan;

import dev.joist.core.source.KnownArchives;
import dev.joist.core.source.Selection;
import dev.joist.core.source.Sources;
import dev.joist.core.storage.Storage;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import java.io.IOException;

/**
 * An {@link Input} that is ready to scan: the files that it resolved to, and the {@link Reshaper}
 * that applies its recipes (scripts that transform records).
 */
public record Feed(Sources sources, Reshaper reshaper) {
  /**
   * Fixes the time at which the run started, so that every pass over the input gives the same rows.
   */
  public Feed {
    reshaper = reshaper.started();
  }

  /**
   * Looks up an input's files in the file system or object store that the input was built with, as
   * this process sees it.
   */
  public static Feed of(Input input) {
    return of(input, InputSettings.of(input).selection().storage(), Selection.Expected.SOME);
  }

  /** Looks up an input's files in another storage, such as a cluster's. */
  public static Feed of(Input input, Storage storage, Selection.Expected expected) {
    InputSettings settings = InputSettings.of(input);
    try {
      return new Feed(
          settings.selection().findIn(storage, expected, KnownArchives.NONE), settings.reshaper());
    } catch (IOException e) {
      throw JoistException.cannot("look up the input", e);
    }
  }

  public boolean hasRecipe() {
    return reshaper.recipeHash().isPresent();
  }
}
