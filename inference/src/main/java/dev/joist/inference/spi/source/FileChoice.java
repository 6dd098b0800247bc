package dev.joist.inference.spi.source;

import dev.joist.inference.JoistException;
import dev.joist.inference.internal.input.FileNames;
import dev.joist.inference.internal.input.Glob;
import dev.joist.inference.support.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Which of the files under a directory are read. */
public final class FileChoice {
  /** Hadoop's convention for what is not data, such as _SUCCESS and .crc files. */
  private static final String NOT_DATA = "._";

  private final List<Glob> includes = new ArrayList<>();

  /** Chooses what matches one of these globs; if there are none, the JSON files. */
  public FileChoice(List<String> includes) {
    for (String include : includes) {
      this.includes.add(new Glob(include.contains("/") ? include : "**/" + include, NOT_DATA));
    }
  }

  /** Returns whether a path below a directory has a name that marks it as not data. */
  public static boolean isHidden(String relative) {
    return FileNames.hasNameStartingWith(NOT_DATA, relative);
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
        : includes.stream().anyMatch(include -> include.matches(relative));
  }
}
