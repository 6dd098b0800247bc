package dev.joist.inference;

import dev.joist.core.text.Quoting;
import dev.joist.shaded.tools.jackson.core.JacksonException;
import dev.joist.shaded.tools.jackson.core.JsonParser;
import dev.joist.shaded.tools.jackson.core.ObjectReadContext;
import dev.joist.shaded.tools.jackson.core.json.JsonFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Prints and parses paths. An instance reads one path from the middle of a longer text. */
final class PathSyntax {
  private final String text;
  private int at;

  /** Starts reading at an offset. */
  PathSyntax(String text, int at) {
    this.text = text;
    this.at = at;
  }

  /** Returns the printed form of a path. */
  static String print(FieldPath path) {
    StringBuilder out = new StringBuilder();
    for (FieldPath.Step step : path.steps()) {
      if (step == FieldPath.Each.ELEMENT) {
        out.append("[]");
        continue;
      }
      out.append(out.isEmpty() ? "" : ".");
      if (step instanceof FieldPath.Key key) {
        out.append(isPlain(key.name()) ? key.name() : Quoting.json(key.name()));
      } else {
        out.append(step == FieldPath.Each.ANY_DEPTH ? "**" : "*");
      }
    }
    return out.toString();
  }

  /** Parses a text that consists of exactly one path. An empty text is the root path. */
  static FieldPath parse(String text) {
    if (text.isEmpty()) {
      return FieldPath.ROOT;
    }
    PathSyntax syntax = new PathSyntax(text, 0);
    Optional<FieldPath> path = syntax.read(/* wildcards= */ true);
    if (path.isEmpty() || syntax.at < text.length()) {
      throw new JoistException(
          text
              + " is not a path, at character "
              + (syntax.at + 1)
              + "; write a.b, a[].b, a.* or **.b, with odd keys in double quotes: a.\"b c\"");
    }
    return path.get();
  }

  /**
   * Reads the longest path that starts at the current offset. Returns empty if no path starts
   * there, or if the path is incomplete, such as {@code a.}.
   */
  Optional<FieldPath> read(boolean wildcards) {
    List<FieldPath.Step> steps = new ArrayList<>();
    do {
      if (wildcards && skip("**")) {
        steps.add(FieldPath.Each.ANY_DEPTH);
      } else if ((wildcards || !steps.isEmpty()) && skip("*")) {
        steps.add(FieldPath.Each.MAP_VALUE);
      } else {
        String name = text.startsWith("\"", at) ? quotedKey() : plainKey();
        if (name == null) {
          return Optional.empty();
        }
        steps.add(new FieldPath.Key(name));
      }
      while (skip("[]")) {
        steps.add(FieldPath.Each.ELEMENT);
      }
    } while (skip("."));
    return Optional.of(new FieldPath(steps));
  }

  /** Returns the offset at which reading stopped. */
  int position() {
    return at;
  }

  private static boolean isPlain(String key) {
    return key.equals(new PathSyntax(key, 0).plainKey());
  }

  private boolean skip(String expected) {
    boolean found = text.startsWith(expected, at);
    at += found ? expected.length() : 0;
    return found;
  }

  private @Nullable String plainKey() {
    int start = at;
    while (at < text.length()) {
      int c = text.codePointAt(at);
      if (c != '_' && !Character.isLetter(c) && !(at > start && Character.isDigit(c))) {
        break;
      }
      at += Character.charCount(c);
    }
    return at > start ? text.substring(start, at) : null;
  }

  private @Nullable String quotedKey() {
    int end = at + 1;
    while (end < text.length() && text.charAt(end) != '"') {
      end += text.charAt(end) == '\\' ? 2 : 1;
    }
    if (end >= text.length()) {
      return null;
    }
    String literal = text.substring(at, end + 1);
    try (JsonParser parser = new JsonFactory().createParser(ObjectReadContext.empty(), literal)) {
      parser.nextToken();
      String key = parser.getString();
      at = end + 1;
      return key;
    } catch (JacksonException badEscape) {
      return null;
    }
  }
}
