package dev.joist.recipe.internal.syntax;

import dev.joist.inference.JoistException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads the small text files of a recipe. */
public final class TextFiles {
  private TextFiles() {}

  public static String read(Path file) {
    try {
      return Files.readString(file).replaceFirst("^\uFEFF", "");
    } catch (CharacterCodingException e) {
      throw new JoistException(file + " is not UTF-8 text; save it as UTF-8", e);
    } catch (IOException e) {
      throw JoistException.cannot("read " + file, e);
    }
  }
}
