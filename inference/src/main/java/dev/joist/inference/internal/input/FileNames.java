package dev.joist.inference.internal.input;

import java.io.File;
import java.util.List;
import java.util.Locale;

/** What a file's name says about it. */
public final class FileNames {
  private static final List<String> COMPRESSED = List.of(".gz", ".gzip", ".zst", ".zstd", ".bz2");

  private FileNames() {}

  public static boolean isJson(String name) {
    String plain = withoutCompression(name);
    return plain.endsWith(".json") || plain.endsWith(".geojson") || isJsonLines(name);
  }

  static boolean isJsonLines(String name) {
    String plain = withoutCompression(name);
    return plain.endsWith(".jsonl") || plain.endsWith(".ndjson");
  }

  /** Returns whether any name in a relative path starts with one of {@code marks}. */
  public static boolean hasNameStartingWith(String marks, String path) {
    for (int at = 0; at < path.length(); at++) {
      boolean startsName =
          at == 0 || path.charAt(at - 1) == '/' || path.charAt(at - 1) == File.separatorChar;
      if (startsName && marks.indexOf(path.charAt(at)) >= 0) {
        return true;
      }
    }
    return false;
  }

  private static String withoutCompression(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    for (String suffix : COMPRESSED) {
      if (lower.endsWith(suffix)) {
        return lower.substring(0, lower.length() - suffix.length());
      }
    }
    return lower;
  }
}
