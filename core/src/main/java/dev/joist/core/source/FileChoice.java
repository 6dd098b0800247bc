package dev.joist.core.source;

import dev.joist.core.storage.StorageException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Decides which of the files under an input directory, or in an archive, are read. */
public final class FileChoice {
  /**
   * Finds the hidden names that a glob asks for explicitly. A hidden name starts with a dot or an
   * underscore. The group captures the name up to its first wildcard, such as {@code _part} in
   * {@code logs/_part*}.
   */
  private static final Pattern EXPLICIT_HIDDEN_NAME =
      Pattern.compile("(?:^|[/{,])([._][^/*?\\[{},]*)");

  private final Map<String, Glob> includes = new HashMap<>();

  private final Exclusions exclusions;
  private final boolean takesRotated;

  /**
   * Chooses the files that match one of the {@code includes} globs. Without globs, it chooses the
   * files that have a JSON extension.
   *
   * @param takesRotated whether a rotated log, such as {@code app.jsonl.1}, counts as a JSON file
   */
  FileChoice(List<String> includes, Exclusions exclusions, boolean takesRotated)
      throws StorageException {
    this.exclusions = exclusions;
    this.takesRotated = takesRotated;
    for (String include : includes) {
      this.includes.put(include, new Glob(include.contains("/") ? include : "**/" + include));
    }
  }

  /**
   * Returns whether any name in a relative path starts with a dot or an underscore. By Hadoop's
   * convention, such files and directories are not data.
   */
  public static boolean isHidden(String relative) {
    return isHiddenFrom("", relative);
  }

  /**
   * Like {@link #isHidden}, but a name is not hidden if the glob asks for it explicitly. For
   * example, {@code _part1} is hidden from {@code *} but not from {@code _part*}.
   */
  static boolean isHiddenFrom(String glob, String relative) {
    for (String name : relative.split("/", -1)) {
      if ((name.startsWith(".") || name.startsWith("_"))
          && !name.equals(".")
          && !name.equals("..")
          && EXPLICIT_HIDDEN_NAME
              .matcher(glob)
              .results()
              .noneMatch(start -> name.startsWith(start.group(1)))) {
        return true;
      }
    }
    return false;
  }

  boolean takes(String relative) {
    return includes.isEmpty()
        ? FileNames.isJson(takesRotated ? FileNames.withoutRotation(relative) : relative)
            && !isHidden(relative)
        : includes.entrySet().stream()
            .anyMatch(
                include ->
                    include.getValue().matches(relative)
                        && !isHiddenFrom(include.getKey(), relative));
  }

  /**
   * Returns the {@code FileChoice} for the files inside an archive. An include glob that matches
   * the archive itself, such as {@code *.zip}, is meant to select the archive, so it is not applied
   * to the files inside. The other globs still apply.
   */
  FileChoice inside(String archive) throws StorageException {
    return new FileChoice(
        includes.entrySet().stream()
            .filter(include -> !include.getValue().matches(archive))
            .map(Map.Entry::getKey)
            .toList(),
        exclusions,
        /* takesRotated= */ false);
  }

  Exclusions exclusions() {
    return exclusions;
  }

  /** Returns the globs, sorted, one per line. */
  @Override
  public String toString() {
    return includes.keySet().stream().sorted().collect(Collectors.joining("\n")) + exclusions;
  }
}
