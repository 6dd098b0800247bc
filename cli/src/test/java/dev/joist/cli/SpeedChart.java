package dev.joist.cli;

import java.util.List;

/** Draws the times of Joist and DuckDB as an SVG bar chart, with a pair of bars for each input. */
final class SpeedChart {
  private static final int WIDTH = 832;
  private static final int TOP = 44;
  private static final int PAIR_HEIGHT = 40;
  private static final int BAR_HEIGHT = 15;
  private static final int BARS_START = 210;
  private static final int LONGEST_BAR = 500;

  record Race(String input, double joistSeconds, double duckDbSeconds) {}

  private SpeedChart() {}

  static String of(List<Race> races) {
    double longest =
        races.stream()
            .mapToDouble(race -> Math.max(race.joistSeconds, race.duckDbSeconds))
            .max()
            .orElseThrow();
    StringBuilder svg =
        new StringBuilder(
            """
            <svg xmlns="http://www.w3.org/2000/svg" width="%s" height="%s" viewBox="0 0 %1$s %2$s" \
            font-family="Helvetica, Arial, sans-serif" font-size="13" fill="#e6edf3">
            <rect width="100%%" height="100%%" rx="8" fill="#161b22"/>
            <text x="16" y="27" font-weight="bold">JSON Lines to Parquet on two cores. Shorter is better.</text>
            """
                .formatted(WIDTH, TOP + races.size() * PAIR_HEIGHT + 6));
    int top = TOP;
    for (Race race : races) {
      svg.append("<text x=\"16\" y=\"%s\">%s</text>\n".formatted(top + 20, race.input))
          .append(bar(top, "Joist", "#79c0ff", race.joistSeconds, longest))
          .append(bar(top + BAR_HEIGHT + 1, "DuckDB", "#9198a1", race.duckDbSeconds, longest));
      top += PAIR_HEIGHT;
    }
    return svg + "</svg>\n";
  }

  private static String bar(int top, String name, String colour, double seconds, double longest) {
    long length = Math.round(LONGEST_BAR * seconds / longest);
    return """
        <rect x="%s" y="%s" width="%s" height="%s" fill="%s"/>
        <text x="%s" y="%s" fill="%5$s">%s %s s</text>
        """
        .formatted(
            BARS_START,
            top,
            length,
            BAR_HEIGHT,
            colour,
            BARS_START + length + 8,
            top + 12,
            name,
            seconds);
  }
}
