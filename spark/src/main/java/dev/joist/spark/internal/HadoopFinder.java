package dev.joist.spark.internal;

import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.spi.scan.Reshaper;
import dev.joist.inference.spi.source.FileChoice;
import dev.joist.inference.spi.source.Finder;
import dev.joist.inference.spi.source.Source;
import dev.joist.inference.spi.source.Sources;
import dev.joist.inference.spi.source.Syntax;
import java.io.IOException;
import java.net.URI;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.GlobPattern;
import org.apache.hadoop.fs.Path;

/** Looks up files, directories and globs on Hadoop's file systems. */
public final class HadoopFinder implements Finder {
  private final Configuration hadoop;
  private final FileChoice choice;
  private final Map<URI, Source> sources = new LinkedHashMap<>();
  private final Set<URI> passedOver = new HashSet<>();

  /** For each directory that was looked in, which names were taken from it. */
  private final Map<Path, Predicate<String>> places = new HashMap<>();

  public HadoopFinder(Configuration hadoop, FileChoice choice) {
    this.hadoop = hadoop;
    this.choice = choice;
  }

  /** Refuses an output, given by its full address, that is an input or holds one. */
  public static void checkNotAmong(Sources sources, String output) {
    String address = new Path(URI.create(output)).toString();
    for (Source source : sources.all()) {
      if ((new Path(((HadoopFile) source).address()) + "/").startsWith(address + "/")) {
        throw new JoistException(source.name() + " is an input, and an input is never overwritten");
      }
    }
  }

  /** Refuses a file for rejects that a second run on an input would read as data. */
  public static void checkNotRead(Configuration hadoop, Input input, String rejects) {
    List<HadoopFinder> finders = new ArrayList<>();
    input.resolve(
        choice -> {
          finders.add(new HadoopFinder(hadoop, choice));
          return finders.get(0);
        });
    try {
      Path file = new Path(rejects).getFileSystem(hadoop).makeQualified(new Path(rejects));
      if (finders
          .get(0)
          .places
          .getOrDefault(file.getParent(), name -> false)
          .test(file.getName())) {
        throw FileChoice.wouldBeRead(rejects);
      }
    } catch (IOException e) {
      throw JoistException.cannot("write " + rejects, e);
    }
  }

  @Override
  public void addPath(java.nio.file.Path path) {
    addGlob(path.toString());
  }

  @Override
  public void add(Source source) {
    throw new JoistException("executors cannot read " + source.name() + "; give Spark files");
  }

  @Override
  public void addGlob(String argument) {
    try {
      Path path = new Path(argument);
      FileSystem files = path.getFileSystem(hadoop);
      boolean literal = files.exists(path);
      FileStatus[] matches =
          literal ? new FileStatus[] {files.getFileStatus(path)} : files.globStatus(path);
      if (matches == null) {
        throw new NoSuchFileException(argument);
      }
      // Names are shown as they were given: without the scheme or working directory that was added.
      String implied =
          path.toUri().getScheme() != null
              ? ""
              : files
                  .makeQualified(new Path(path.isAbsolute() ? "/" : "."))
                  .toString()
                  .replaceFirst("/?$", path.isAbsolute() ? "" : "/");
      List<FileStatus> chosen = new ArrayList<>();
      int othersBefore = passedOver.size();
      String wild = literal ? "" : path.toUri().getPath().replaceFirst("^[^*?\\[{]*/", "");
      for (FileStatus match : matches) {
        if (FileChoice.isHiddenFrom(wild, lastNames(match.getPath(), wild))) {
          passedOver.add(match.getPath().toUri());
        } else {
          collect(files, match, java.nio.file.Path.of(""), chosen);
        }
        if (!literal) {
          GlobPattern last = new GlobPattern(path.getName());
          places.merge(
              match.getPath().getParent(),
              name -> last.matches(name) && !FileChoice.isHiddenFrom(wild, name),
              Predicate::or);
        }
      }
      if (chosen.isEmpty()) {
        throw FileChoice.nothingIn(argument, passedOver.size() - othersBefore);
      }
      chosen.sort(Comparator.comparing(file -> file.getPath().toString()));
      chosen.forEach(file -> addFile(file, implied));
    } catch (IOException e) {
      throw JoistException.cannot("read " + argument, e);
    }
  }

  @Override
  public Sources found(Syntax syntax) {
    if (sources.isEmpty()) {
      throw new JoistException("no input was given");
    }
    passedOver.removeAll(sources.keySet());
    return new Sources(List.copyOf(sources.values()), passedOver.size(), syntax, Reshaper.NONE);
  }

  private void collect(
      FileSystem files, FileStatus entry, java.nio.file.Path relative, List<FileStatus> chosen)
      throws IOException {
    if (entry.isDirectory()) {
      places.merge(entry.getPath(), name -> choice.takes(relative.resolve(name)), Predicate::or);
      for (FileStatus child : files.listStatus(entry.getPath())) {
        collect(files, child, relative.resolve(child.getPath().getName()), chosen);
      }
    } else if (relative.toString().isEmpty() || choice.takes(relative)) {
      chosen.add(entry);
    } else {
      passedOver.add(entry.getPath().toUri());
    }
  }

  private void addFile(FileStatus file, String implied) {
    String full = file.getPath().toString();
    String name = full.startsWith(implied) ? full.substring(implied.length()) : full;
    URI address = file.getPath().toUri();
    sources.putIfAbsent(
        address,
        new HadoopFile(
            hadoop, name, address, 0, file.getLen(), file.getLen(), file.getModificationTime()));
  }

  /** Returns the end of a path that has as many names as a glob. */
  private static String lastNames(Path path, String glob) {
    List<String> names = List.of(path.toUri().getPath().split("/", -1));
    int count = glob.isEmpty() ? 0 : Math.min(names.size(), glob.split("/", -1).length);
    return String.join("/", names.subList(names.size() - count, names.size()));
  }
}
