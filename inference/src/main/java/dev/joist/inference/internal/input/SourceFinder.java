package dev.joist.inference.internal.input;

import dev.joist.inference.JoistException;
import dev.joist.inference.spi.scan.Reshaper;
import dev.joist.inference.spi.source.FileChoice;
import dev.joist.inference.spi.source.Finder;
import dev.joist.inference.spi.source.Source;
import dev.joist.inference.spi.source.Sources;
import dev.joist.inference.spi.source.Syntax;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Turns files, directories and globs into the list of sources, each at most once. */
public final class SourceFinder implements Finder {
  private final Path directory;
  private final FileChoice choice;
  private final Set<Source> sources = new LinkedHashSet<>();
  private final Set<Path> taken = new HashSet<>();
  private final Set<Path> passedOver = new HashSet<>();
  private final List<Place> places = new ArrayList<>();

  /** A directory that was looked in, and which names were taken from it. */
  private record Place(Path directory, Predicate<String> takes) {}

  public SourceFinder(Path directory, FileChoice choice) {
    this.directory = directory;
    this.choice = choice;
  }

  @Override
  public void add(Source source) {
    sources.add(source);
  }

  @Override
  public void addPath(Path path) {
    addAll(path.toString(), List.of(path), new ArrayList<>());
  }

  @Override
  public void addGlob(String pattern) {
    if (pattern.isEmpty()) {
      throw new JoistException("an input's name is empty");
    }
    int wildcard = Glob.firstWildcard(pattern);
    boolean literal = wildcard < 0 || exists(pattern);
    List<Path> hidden = new ArrayList<>();
    addAll(
        pattern,
        literal
            ? List.of(directory.getFileSystem().getPath(pattern))
            : matches(pattern, wildcard, hidden),
        hidden);
  }

  @Override
  public Sources found(Syntax syntax) {
    if (sources.isEmpty()) {
      throw new JoistException("no input was given");
    }
    for (Source source : sources) {
      if (source instanceof Source.OfFile file) {
        passedOver.remove(file.path().normalize());
      }
    }
    return new Sources(List.copyOf(sources), passedOver.size(), syntax, Reshaper.NONE);
  }

  /** Returns whether what was added would take this file too, once it exists. */
  public boolean wouldTake(Path file) {
    Path parent = file.toAbsolutePath().getParent();
    try {
      for (Place place : parent != null && Files.isDirectory(parent) ? places : List.<Place>of()) {
        if (place.takes().test(String.valueOf(file.getFileName()))
            && Files.isSameFile(place.directory(), parent)) {
          return true;
        }
      }
      return false;
    } catch (IOException e) {
      throw JoistException.cannot("compare " + file + " with the inputs", e);
    }
  }

  private void addAll(String argument, List<Path> paths, List<Path> others) {
    List<Path> files = new ArrayList<>();
    for (Path path : paths) {
      if (Files.isDirectory(locate(path))) {
        for (Path relative : tree(path, Integer.MAX_VALUE, choice::takes).files()) {
          (choice.takes(relative) ? files : others).add(path.resolve(relative));
        }
      } else {
        files.add(path);
      }
    }
    if (files.isEmpty()) {
      throw FileChoice.nothingIn(argument, others.size());
    }
    files.forEach(this::addFile);
    others.forEach(other -> passedOver.add(locate(other).normalize()));
  }

  /** Returns what a glob takes, and adds to {@code hidden} what its wildcards pass over. */
  private List<Path> matches(String pattern, int wildcard, List<Path> hidden) {
    String slashed = pattern.replace(File.separatorChar, '/').replaceFirst("/+$", "");
    int split = slashed.lastIndexOf('/', wildcard) + 1;
    Path base = directory.getFileSystem().getPath(slashed.substring(0, split));
    String rest = slashed.substring(split);
    if (!Files.isDirectory(locate(base))) {
      return List.of();
    }
    Glob glob = new Glob(rest);
    Predicate<Path> takes =
        path -> glob.matches(path) && !FileChoice.isHiddenFrom(rest, path.toString());
    FileTree tree =
        tree(base, rest.contains("**") ? Integer.MAX_VALUE : rest.split("/", -1).length, takes);
    List<Path> matches = new ArrayList<>();
    Stream.concat(tree.files().stream(), tree.directories().stream())
        .filter(glob::matches)
        .sorted()
        .forEach(path -> (takes.test(path) ? matches : hidden).add(base.resolve(path)));
    return matches;
  }

  private FileTree tree(Path root, int depth, Predicate<Path> takes) {
    try {
      Path absolute = locate(root).toAbsolutePath();
      FileTree tree = FileTree.under(absolute, depth);
      places.add(new Place(absolute, name -> takes.test(root.getFileSystem().getPath(name))));
      for (Path below : tree.directories()) {
        places.add(new Place(absolute.resolve(below), name -> takes.test(below.resolve(name))));
      }
      for (Map.Entry<Path, IOException> entry : tree.unreadable().entrySet()) {
        if (!FileChoice.isHidden(entry.getKey().toString())) {
          throw JoistException.cannot("read " + root.resolve(entry.getKey()), entry.getValue());
        }
      }
      return tree;
    } catch (IOException e) {
      throw JoistException.cannot("list " + root, e);
    }
  }

  private boolean exists(String name) {
    try {
      return Files.exists(directory.resolve(name));
    } catch (InvalidPathException wildcardOnWindows) {
      return false;
    }
  }

  private void addFile(Path name) {
    Path path = locate(name);
    try {
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      if (taken.add(file.isRegularFile() ? path.toRealPath() : path.toAbsolutePath())) {
        add(
            new Source.OfFile(
                name.toString(),
                path,
                file.isRegularFile() ? file.size() : -1,
                file.lastModifiedTime()));
      }
    } catch (IOException e) {
      throw JoistException.cannot("read " + name, e);
    }
  }

  private Path locate(Path path) {
    return path.getFileSystem() == directory.getFileSystem() ? directory.resolve(path) : path;
  }
}
