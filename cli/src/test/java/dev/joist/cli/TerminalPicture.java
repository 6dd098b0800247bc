package dev.joist.cli;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Draws text with ANSI colour codes as an SVG picture of a terminal. */
final class TerminalPicture {
  private static final int COLUMNS = 100;
  private static final int CHARACTER_WIDTH = 8;
  private static final int LINE_HEIGHT = 19;
  private static final int MARGIN = 16;

  /** An optional colour code, and the text up to the next code. */
  private static final Pattern RUN = Pattern.compile("(?:\033\\[([\\d;]+)m)?([^\033]+)");

  private static final Map<String, String> STYLES =
      Map.of(
          "0", "",
          "1", " font-weight=\"bold\"",
          "2", " fill=\"#9198a1\"",
          "1;31", " font-weight=\"bold\" fill=\"#ff7b72\"",
          "1;34", " font-weight=\"bold\" fill=\"#79c0ff\"");

  private final List<StringBuilder> lines = new ArrayList<>();
  private int column;

  private TerminalPicture() {}

  static String of(String output) {
    TerminalPicture picture = new TerminalPicture();
    for (String line : output.lines().toList()) {
      picture.startLine();
      // A reset with no text after it would otherwise be taken for text.
      String coded = line.replaceAll("\033\\[0m(?=\033|$)", "");
      for (MatchResult run : RUN.matcher(coded).results().toList()) {
        String code = run.group(1) == null ? "0" : run.group(1);
        picture.print(run.group(2), requireNonNull(STYLES.get(code), code));
      }
    }
    return picture.svg();
  }

  private void startLine() {
    lines.add(new StringBuilder());
    column = 0;
  }

  /** Adds text to the last line, and wraps it at the right edge as a terminal does. */
  private void print(String text, String style) {
    int fitting = Math.min(text.length(), COLUMNS - column);
    String escaped = text.substring(0, fitting).replace("&", "&amp;").replace("<", "&lt;");
    lines.get(lines.size() - 1).append("<tspan" + style + ">" + escaped + "</tspan>");
    column += fitting;
    if (fitting < text.length()) {
      startLine();
      print(text.substring(fitting), style);
    }
  }

  private String svg() {
    int width = COLUMNS * CHARACTER_WIDTH + 2 * MARGIN;
    int height = lines.size() * LINE_HEIGHT + 2 * MARGIN;
    StringBuilder svg =
        new StringBuilder(
            """
            <svg xmlns="http://www.w3.org/2000/svg" width="%s" height="%s" viewBox="0 0 %1$s %2$s" \
            font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="13" fill="#e6edf3">
            <rect width="100%%" height="100%%" rx="8" fill="#161b22"/>
            """
                .formatted(width, height));
    for (int i = 0; i < lines.size(); i++) {
      svg.append(
          "<text x=\"%s\" y=\"%s\" xml:space=\"preserve\">%s</text>\n"
              .formatted(MARGIN, MARGIN + (i + 1) * LINE_HEIGHT - 5, lines.get(i)));
    }
    return svg + "</svg>\n";
  }
}
