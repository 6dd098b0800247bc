package dev.joist.recipe.internal.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.inference.JoistException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The text of a recipe, with each file that it names, once that is read. So it can travel whole.
 */
public final class RecipeText implements Serializable {
  private static final long serialVersionUID = 1L;

  private final String name;
  private final String text;
  private final Map<String, byte[]> files = new LinkedHashMap<>();

  /** Creates a recipe that errors call {@code name}, and whose files lie beside that path. */
  public RecipeText(String name, String text) {
    this.name = name;
    this.text = text;
  }

  public static RecipeText read(Path file) {
    return new RecipeText(file.toString(), decode(file.toString(), bytesOf(file)));
  }

  public static String decode(String file, byte[] bytes) {
    try {
      return UTF_8
          .newDecoder()
          .decode(ByteBuffer.wrap(bytes))
          .toString()
          .replaceFirst("^\uFEFF", "");
    } catch (CharacterCodingException e) {
      throw new JoistException(file + " is not UTF-8 text; save it as UTF-8", e);
    }
  }

  public List<Path> files() {
    return files.keySet().stream().map(Path::of).toList();
  }

  String name() {
    return name;
  }

  String text() {
    return text;
  }

  byte[] file(String path) {
    return files.computeIfAbsent(path, unread -> bytesOf(Path.of(path)));
  }

  private static byte[] bytesOf(Path file) {
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw JoistException.cannot("read " + file, e);
    }
  }
}
