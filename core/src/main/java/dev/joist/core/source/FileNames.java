package dev.joist.core.source;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What a file's name says about it. */
public final class FileNames {
  private static final List<String> COMPRESSED =
      List.of(".gz", ".gzip", ".zst", ".zstd", ".bz2", ".xz", ".lz4");

  private FileNames() {}

  public static boolean isJson(String name) {
    String plain = withoutCompression(name);
    return plain.endsWith(".json") || plain.endsWith(".geojson") || isJsonLines(name);
  }

  public static boolean isCompressed(String name) {
    return COMPRESSED.stream().anyMatch(name.toLowerCase(Locale.ROOT)::endsWith);
  }

  public static boolean isJsonLines(String name) {
    String plain = withoutCompression(name);
    return plain.endsWith(".jsonl") || plain.endsWith(".ndjson");
  }

  static boolean isZip(String name) {
    return name.toLowerCase(Locale.ROOT).endsWith(".zip");
  }

  static boolean isTar(String name) {
    return Stream.of(".tar", ".tgz", ".tbz2", ".txz", ".tzst")
        .anyMatch(withoutCompression(name)::endsWith);
  }

  private static String withoutCompression(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    for (String suffix : COMPRESSED) {
      if (lower.endsWith(suffix)) {
        return withoutCompression(lower.substring(0, lower.length() - suffix.length()));
      }
    }
    return lower;
  }
}
