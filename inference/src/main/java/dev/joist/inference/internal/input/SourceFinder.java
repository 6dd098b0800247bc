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
import java.util.stream.Stream;

/** Turns files, directories and globs into the list of sources, each at most once. */
public final class SourceFinder implements Finder {
  private final Path directory;
  private final FileChoice choice;
  private final Set<Source> sources = new LinkedHashSet<>();
  private final Set<Path> taken = new HashSet<>();
  private final Set<Path> passedOver = new HashSet<>();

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
    addAll(path.toString(), List.of(path));
  }

  @Override
  public void addGlob(String pattern) {
    if (pattern.isEmpty()) {
      throw new JoistException("an input's name is empty");
    }
    int wildcard = Glob.firstWildcard(pattern);
    boolean literal = wildcard < 0 || exists(pattern);
    addAll(pattern, literal ? List.of(Path.of(pattern)) : matches(pattern, wildcard));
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

  private void addAll(String argument, List<Path> paths) {
    List<Path> files = new ArrayList<>();
    List<Path> others = new ArrayList<>();
    for (Path path : paths) {
      if (Files.isDirectory(directory.resolve(path))) {
        for (Path relative : tree(path, Integer.MAX_VALUE).files()) {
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
    others.forEach(other -> passedOver.add(directory.resolve(other).normalize()));
  }

  private List<Path> matches(String pattern, int wildcard) {
    String slashed = pattern.replace(File.separatorChar, '/').replaceFirst("/+$", "");
    int split = slashed.lastIndexOf('/', wildcard) + 1;
    Path base = Path.of(slashed.substring(0, split));
    String rest = slashed.substring(split);
    if (!Files.isDirectory(directory.resolve(base))) {
      return List.of();
    }
    FileTree tree =
        tree(base, rest.contains("**") ? Integer.MAX_VALUE : rest.split("/", -1).length);
    return Stream.concat(tree.files().stream(), tree.directories().stream())
        .filter(new Glob(rest, ".")::matches)
        .sorted()
        .map(base::resolve)
        .toList();
  }

  private FileTree tree(Path root, int depth) {
    try {
      FileTree tree = FileTree.under(directory.resolve(root).toAbsolutePath(), depth);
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
    Path path = directory.resolve(name);
    try {
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      if (taken.add(file.isRegularFile() ? path.toRealPath() : path.toAbsolutePath())) {
        add(new Source.OfFile(name.toString(), path, file.isRegularFile() ? file.size() : -1));
      }
    } catch (IOException e) {
      throw JoistException.cannot("read " + name, e);
    }
  }
}
