package dev.joist.inference;

/**
 * A place in the input.
 *
 * @param file the input's name, as it was given
 * @param line counts from 1
 * @param column counts characters from 1
 * @param value a short excerpt of the data there, or empty. The data may be confidential, so {@link
 *     #toString} leaves it out
 */
public record Location(String file, long line, long column, String value) {
  @Override
  public String toString() {
    return file + ":" + line + ":" + column;
  }
}
