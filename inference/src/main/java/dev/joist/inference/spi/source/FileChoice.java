package dev.joist.inference.spi.source;

import dev.joist.inference.JoistException;
import dev.joist.inference.internal.input.FileNames;
import dev.joist.inference.internal.input.Glob;
import dev.joist.inference.support.Words;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Which of the files under a directory are read. */
public final class FileChoice {
  /** The start of a name that a glob spells, up to its first wildcard. */
  private static final Pattern SPELLED = Pattern.compile("(?:^|[/{,])([._][^/*?\\[{},]*)");

  private final Map<String, Glob> includes = new HashMap<>();

  /** Chooses what matches one of these globs; if there are none, the JSON files. */
  public FileChoice(List<String> includes) {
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
  public static boolean isHiddenFrom(String glob, String relative) {
    for (String name : relative.replace(File.separatorChar, '/').split("/", -1)) {
      if ((name.startsWith(".") || name.startsWith("_"))
          && SPELLED.matcher(glob).results().noneMatch(start -> name.startsWith(start.group(1)))) {
        return true;
      }
    }
    return false;
  }

  /** Words the refusal of an output that a second run would take for input. */
  public static JoistException wouldBeRead(Object output) {
    return new JoistException(
        "the next run would read "
            + output
            + " as data; choose another directory, or a name that starts with _");
  }

  /** Words the failure of an argument that yields no file. */
  public static JoistException nothingIn(String argument, int passedOver) {
    String advice =
        "; " + Words.count(passedOver, "file") + " passed over, which --include GLOB can choose";
    return new JoistException("no file to read in " + argument + (passedOver == 0 ? "" : advice));
  }

  public boolean takes(Path relative) {
    return includes.isEmpty()
        ? FileNames.isJson(relative.toString()) && !isHidden(relative.toString())
        : includes.entrySet().stream()
            .anyMatch(
                include ->
                    include.getValue().matches(relative)
                        && !isHiddenFrom(include.getKey(), relative.toString()));
  }
}
