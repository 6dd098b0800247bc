package dev.joist.core.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.archive.Archive;
import dev.joist.core.storage.Storage;
import dev.joist.core.storage.StorageException;
import dev.joist.core.storage.StoragePath;
import dev.joist.core.text.Words;
import java.io.File;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Turns files, directories, archives and globs into the list of sources, each at most once. */
public final class Finder {
  /** The order of the bytes of UTF-8, as file systems and object stores have it. */
  private static final Comparator<Found> BY_NAME =
      Comparator.comparing(found -> found.relative().getBytes(UTF_8), Arrays::compareUnsigned);

  private final Storage storage;
  private final FileChoice choice;
  private final boolean mayBeEmpty;
  private final List<Source> sources = new ArrayList<>();
  private final Set<String> taken = new HashSet<>();
  private final Set<String> passedOver = new HashSet<>();
  private final List<Sources.Searched> searched = new ArrayList<>();
  private int membersPassedOver;

  /** A file or directory, and its path from where the search began. */
  private record Found(String relative, StoragePath.Entry entry) {
    String below(String path) {
      return relative.isEmpty() ? path : relative + "/" + path;
    }
  }

  Finder(Storage storage, FileChoice choice, boolean mayBeEmpty) {
    this.mayBeEmpty = mayBeEmpty;
    this.storage = storage;
    this.choice = choice;
  }

  /** Adds a source; a stream only once, as it would then be at its end. */
  public void add(Source source) {
    if (source.size() >= 0 || !sources.contains(source)) {
      sources.add(source);
    }
  }

  /** Adds a file, or the chosen files of a directory. */
  public void addPath(Path path) throws IOException {
    addAll(
        path.toString(),
        searched.size(),
        List.of(new Found("", existing(storage.path(path)))),
        new ArrayList<>());
  }

  /** Adds what a glob matches, or the file or directory of exactly that name. */
  public void addGlob(String pattern) throws IOException {
    if (pattern.isEmpty()) {
      throw new StorageException("an input's name is empty");
    }
    int wildcard = Glob.firstWildcard(pattern);
    List<StoragePath.Entry> hidden = new ArrayList<>();
    addAll(
        pattern,
        searched.size(),
        wildcard < 0 || exists(pattern)
            ? List.of(new Found("", existing(storage.path(pattern))))
            : matches(pattern, wildcard, hidden),
        hidden);
  }

  Sources found(Syntax syntax) {
    passedOver.removeAll(taken);
    return new Sources(
        List.copyOf(sources), passedOver.size() + membersPassedOver, syntax, List.copyOf(searched));
  }

  private void addAll(
      String argument, int searchedBefore, List<Found> named, List<StoragePath.Entry> others)
      throws IOException {
    List<Found> files = new ArrayList<>();
    for (Found top : named) {
      if (!top.entry().isDirectory()) {
        files.add(top);
        continue;
      }
      for (Found found : tree(top.entry().path(), directory -> true, choice::takes)) {
        if (!found.entry().isDirectory() && choice.takes(found.relative())) {
          files.add(new Found(top.below(found.relative()), found.entry()));
        } else if (!found.entry().isDirectory()) {
          others.add(found.entry());
        }
      }
    }
    int membersBefore = membersPassedOver;
    boolean any = false;
    for (Found file : files) {
      any |= !taken.add(file.entry().path().identity()) || addFile(file);
    }
    if (!any && !(mayBeEmpty && searched.size() > searchedBefore)) {
      int count = others.size() + membersPassedOver - membersBefore;
      String advice =
          "; " + Words.count(count, "file") + " passed over, which --include GLOB can choose";
      throw new StorageException("no file to read in " + argument + (count == 0 ? "" : advice));
    }
    for (StoragePath.Entry other : others) {
      passedOver.add(other.path().identity());
    }
  }

  /** Adds a file, or the chosen members of an archive; returns whether there were any. */
  private boolean addFile(Found file) throws IOException {
    String name = file.entry().path().fileName();
    if (!file.entry().isFile() || !(FileNames.isZip(name) || FileNames.isTar(name))) {
      add(new Source.OfFile(file.entry(), file.relative()));
      return true;
    }
    Archive.Format format = FileNames.isZip(name) ? Archive.Format.ZIP : Archive.Format.TAR;
    Archive.Listing listing;
    try {
      listing =
          Archive.list(
              file.entry(),
              format,
              choice.inside(file.relative().isEmpty() ? name : file.relative())::takes);
    } catch (IOException e) {
      throw StorageException.cannot("read " + file.entry().path(), e);
    }
    Archive archive = new Archive(file.entry(), format, listing.members());
    // The archive's own name is no directory's.
    String directory = file.relative().substring(0, file.relative().lastIndexOf('/') + 1);
    listing
        .members()
        .forEach(member -> add(new Source.OfMember(archive, member, directory + member.name())));
    membersPassedOver += listing.passedOver();
    return !listing.members().isEmpty();
  }

  /** Returns what a glob takes, and adds to {@code hidden} what its wildcards pass over. */
  private List<Found> matches(String pattern, int wildcard, List<StoragePath.Entry> hidden)
      throws IOException {
    String slashed = pattern.replace(File.separatorChar, '/').replaceFirst("/+$", "");
    int split = slashed.lastIndexOf('/', wildcard) + 1;
    StoragePath base = storage.path(slashed.substring(0, split));
    String rest = slashed.substring(split);
    if (base.stat().filter(StoragePath.Entry::isDirectory).isEmpty()) {
      return List.of();
    }
    Glob glob = new Glob(rest);
    Predicate<String> takes = path -> glob.matches(path) && !FileChoice.isHiddenFrom(rest, path);
    List<Found> matches = new ArrayList<>();
    for (Found found : tree(base, glob::leadsThrough, takes)) {
      if (takes.test(found.relative())) {
        matches.add(found);
      } else if (glob.matches(found.relative())) {
        hidden.add(found.entry());
      }
    }
    return matches;
  }

  /** Returns, in order, what lies in a directory and in those below that it enters. */
  private List<Found> tree(StoragePath root, Predicate<String> enters, Predicate<String> takes)
      throws IOException {
    List<Found> found = new ArrayList<>();
    new Walk(enters, takes, searched, found, new HashSet<>()).visit(root, "");
    found.sort(BY_NAME);
    return found;
  }

  /** One walk, and the directories that it is in at the moment. */
  private record Walk(
      Predicate<String> enters,
      Predicate<String> takes,
      List<Sources.Searched> searched,
      List<Found> found,
      Set<String> above) {
    void visit(StoragePath directory, String prefix) throws IOException {
      String identity = directory.identity();
      above.add(identity);
      searched.add(new Sources.Searched(directory, name -> takes.test(prefix + name)));
      for (StoragePath.Entry entry : list(directory, prefix)) {
        String relative = prefix + entry.path().fileName();
        // A link back up the tree leads only to files that are listed already.
        if (entry.link() && above.contains(entry.path().identity())) {
          continue;
        }
        found.add(new Found(relative, entry));
        if (entry.isDirectory() && enters.test(relative)) {
          visit(entry.path(), relative + "/");
        }
      }
      above.remove(identity);
    }
  }

  private static List<StoragePath.Entry> list(StoragePath directory, String relative)
      throws IOException {
    try {
      return directory.list();
    } catch (IOException e) {
      if (FileChoice.isHidden(relative)) {
        return List.of();
      }
      throw StorageException.cannot("read " + directory, e);
    }
  }

  private static StoragePath.Entry existing(StoragePath path) throws IOException {
    try {
      return path.stat().orElseThrow(() -> new NoSuchFileException(path.toString()));
    } catch (IOException e) {
      throw StorageException.cannot("read " + path, e);
    }
  }

  private boolean exists(String name) {
    try {
      return storage.path(name).stat().isPresent();
    } catch (IOException | InvalidPathException cannotBeAName) {
      return false;
    }
  }
}
