package dev.joist.recipe.internal.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.joist.core.text.Option;
import dev.joist.inference.JoistException;
import dev.joist.shaded.org.apache.commons.codec.digest.DigestUtils;
import dev.joist.shaded.org.apache.commons.io.ByteOrderMark;
import dev.joist.shaded.org.apache.commons.io.input.BOMInputStream;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The text of a recipe, with the bytes of each file that the recipe names, such as a lookup table.
 * A file's bytes are cached when first read, so a serialized recipe can be compiled on a machine
 * that lacks the file.
 */
public final class RecipeText implements Serializable {
  /**
   * The comment that marks a recipe as empty on purpose. Without this comment, a recipe with no
   * steps is rejected as a likely mistake. {@code joist suggest} writes the comment when the input
   * needs no steps.
   */
  public static final String NO_STEP_NEEDED = "# The input passes as it is.";

  private static final long serialVersionUID = 1L;

  private final String name;
  private final String text;

  /** The path whose siblings the file names in the text are. */
  private final String anchor;

  /**
   * The file system of the recipe's files; null after deserialization, when their cached bytes are
   * used instead.
   */
  private final transient @Nullable FileSystem fileSystem;

  private final Map<String, byte[]> files = new LinkedHashMap<>();

  /**
   * Creates a recipe text.
   *
   * @param name the recipe's file name, for error messages. File names inside the recipe are
   *     resolved against the directory of this name.
   */
  public RecipeText(String name, String text) {
    this(name, text, name, FileSystems.getDefault());
  }

  private RecipeText(String name, String text, String anchor, FileSystem fileSystem) {
    this.anchor = anchor;
    this.fileSystem = fileSystem;
    this.name = name;
    this.text = text;
  }

  /**
   * Returns the value of an option as one step. Its lines after the first are indented, since a
   * line that is not would start a new step.
   */
  public static RecipeText ofOption(Option option, String value) {
    return new RecipeText(option.toString(), value.strip().replace("\n", "\n "));
  }

  public static RecipeText read(Path file) {
    return new RecipeText(
        file.toString(),
        decode(file.toString(), bytesOf(file)),
        file.toString(),
        file.getFileSystem());
  }

  /** Returns a recipe with a line for each step, whose file names start in {@code directory}. */
  public static RecipeText ofSteps(List<String> steps, Path directory) {
    return new RecipeText(
        Option.STEP.toString(),
        steps.stream().map(String::strip).collect(joining("\n")),
        directory.resolve("steps").toString(),
        directory.getFileSystem());
  }

  /** Decodes a file's bytes as UTF-8, or as UTF-16 if they start with a UTF-16 byte order mark. */
  public static String decode(String file, byte[] bytes) {
    try (BOMInputStream in =
        BOMInputStream.builder()
            .setByteArray(bytes)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get()) {
      Charset charset = in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : UTF_8;
      return charset.newDecoder().decode(ByteBuffer.wrap(in.readAllBytes())).toString();
    } catch (IOException e) {
      throw new JoistException(file + " is not UTF-8 text; save it as UTF-8", e);
    }
  }

  /**
   * Returns the SHA-256 of the recipes' text, ignoring comment lines, blank lines and the
   * whitespace around each line.
   */
  public static String hash(List<RecipeText> recipes) {
    String steps =
        recipes.stream()
            .flatMap(recipe -> recipe.text.lines())
            .map(String::strip)
            .filter(line -> !line.isEmpty() && !line.startsWith("#"))
            .collect(joining("\n"));
    return DigestUtils.sha256Hex(steps);
  }

  public boolean saysNoStepIsNeeded() {
    return text.lines().anyMatch(NO_STEP_NEEDED::equals);
  }

  public List<Path> files() {
    return files.keySet().stream().map(this::path).toList();
  }

  public String name() {
    return name;
  }

  String text() {
    return text;
  }

  byte[] file(String path) {
    return files.computeIfAbsent(path, unread -> bytesOf(path(path)));
  }

  /** Returns the path of a file that the text names. */
  String resolve(String file) {
    return path(anchor).resolveSibling(file).toString();
  }

  private Path path(String name) {
    return fileSystem == null ? Path.of(name) : fileSystem.getPath(name);
  }

  private static byte[] bytesOf(Path file) {
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw JoistException.cannot("read " + file, e);
    }
  }
}
