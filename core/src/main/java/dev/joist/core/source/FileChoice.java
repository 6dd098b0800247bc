package dev.joist.core.source;

import dev.joist.core.storage.StorageException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Which of the files under a directory are read. */
public final class FileChoice {
  /** The start of a name that a glob spells, up to its first wildcard. */
  private static final Pattern SPELLED = Pattern.compile("(?:^|[/{,])([._][^/*?\\[{},]*)");

  private final Map<String, Glob> includes = new HashMap<>();

  private final boolean takesRotated;

  /**
   * Chooses what matches one of these globs; if there are none, the JSON files.
   *
   * @param takesRotated whether a rotated log, such as {@code app.jsonl.1}, counts as a JSON file
   */
  FileChoice(List<String> includes, boolean takesRotated) throws StorageException {
    this.takesRotated = takesRotated;
    for (String include : includes) {
      this.includes.put(include, new Glob(include.contains("/") ? include : "**/" + include));
    }
  }

  /**
   * Returns whether a path has a name that starts with a dot or an underscore, which is Hadoop's
   * mark of what is not data.
   */
  public static boolean isHidden(String relative) {
    return isHiddenFrom("", relative);
  }

  /** Like {@link #isHidden}, but a name is not hidden from a glob that spells its start. */
  static boolean isHiddenFrom(String glob, String relative) {
    for (String name : relative.split("/", -1)) {
      if ((name.startsWith(".") || name.startsWith("_"))
          && !name.equals(".")
          && !name.equals("..")
          && SPELLED.matcher(glob).results().noneMatch(start -> name.startsWith(start.group(1)))) {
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

  /** Returns the choice among an archive's members: by the globs that do not choose the archive. */
  FileChoice inside(String archive) throws StorageException {
    return new FileChoice(
        includes.entrySet().stream()
            .filter(include -> !include.getValue().matches(archive))
            .map(Map.Entry::getKey)
            .toList(),
        /* takesRotated= */ false);
  }

  /** Returns its globs, in order, with a line break between them. */
  @Override
  public String toString() {
    return includes.keySet().stream().sorted().collect(Collectors.joining("\n"));
  }
}
