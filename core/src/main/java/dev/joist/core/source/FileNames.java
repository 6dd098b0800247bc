package dev.joist.core.source;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells a file's format and compression from its name. */
public final class FileNames {
  private static final List<String> COMPRESSED =
      List.of(".gz", ".gzip", ".zst", ".zstd", ".bz2", ".xz", ".lz4");

  /**
   * Matches the name of a rotated log, and captures the original name. After the extension,
   * logrotate appends a number, as in {@code app.jsonl.1}, or a date and perhaps a time, as in
   * {@code app.jsonl-20260301}.
   */
  private static final Pattern ROTATED =
      Pattern.compile("(?s)(.*\\.[a-zA-Z]+)(?:\\.\\d{1,3}|[-._]\\d{4}-?\\d\\d-?\\d\\d[-_T\\d]*)");

  private FileNames() {}

  public static boolean isJson(String name) {
    return Stream.of(".json", ".geojson", ".jsonl", ".ndjson")
        .anyMatch(lowerWithoutCompression(name)::endsWith);
  }

  public static boolean isCompressed(String name) {
    return COMPRESSED.stream().anyMatch(name.toLowerCase(Locale.ROOT)::endsWith);
  }

  public static boolean isJsonLines(String name) {
    String plain = withoutRotation(name).toLowerCase(Locale.ROOT);
    return plain.endsWith(".jsonl") || plain.endsWith(".ndjson");
  }

  public static String withoutCompression(String name) {
    // Each poll of a directory asks this about every file, several times.
    if (name.endsWith(".jsonl") || name.endsWith(".json")) {
      return name;
    }
    for (String suffix : COMPRESSED) {
      int start = name.length() - suffix.length();
      if (name.regionMatches(/* ignoreCase= */ true, start, suffix, 0, suffix.length())) {
        return withoutCompression(name.substring(0, start));
      }
    }
    return name;
  }

  /**
   * Removes the suffixes that compression and log rotation add to a file name. Returns {@code
   * app.jsonl} for {@code app.jsonl.gz}, {@code app.jsonl.1} or {@code app.jsonl-20260301.gz}.
   */
  public static String withoutRotation(String name) {
    String plain = withoutCompression(name);
    Matcher rotated = ROTATED.matcher(plain);
    boolean endsInDigit = !plain.isEmpty() && Character.isDigit(plain.charAt(plain.length() - 1));
    return endsInDigit && rotated.matches() ? rotated.group(1) : plain;
  }

  static boolean isZip(String name) {
    return name.toLowerCase(Locale.ROOT).endsWith(".zip");
  }

  static boolean isTar(String name) {
    return Stream.of(".tar", ".tgz", ".tbz2", ".txz", ".tzst")
        .anyMatch(lowerWithoutCompression(name)::endsWith);
  }

  private static String lowerWithoutCompression(String name) {
    return withoutCompression(name).toLowerCase(Locale.ROOT);
  }
}
