package dev.joist.core.source;

import dev.joist.core.archive.Archive;
import dev.joist.core.storage.PathInfo;
import dev.joist.core.storage.Storage;
import dev.joist.core.storage.StorageException;
import dev.joist.core.storage.StoragePath;
import dev.joist.core.text.Option;
import dev.joist.core.text.Words;
import java.io.File;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Expands the files, directories, archives and globs that a user named into the list of {@link
 * Source}s to read. A file that is named twice is listed once. The files inside an archive are
 * called its members.
 */
public final class Finder {

  private final Storage storage;
  private final FileChoice choice;
  private final Selection.Expected expected;
  private final KnownArchives known;
  private final List<Source> sources = new ArrayList<>();
  private final Set<String> taken = new HashSet<>();
  private final Set<String> passedOver = new HashSet<>();
  private final List<Sources.Searched> searched = new ArrayList<>();
  private final List<StoragePath> unread = new ArrayList<>();
  private int membersPassedOver;

  /** Whether {@code --exclude} has passed over a file or directory. */
  private boolean hasExcluded;

  Finder(Storage storage, FileChoice choice, Selection.Expected expected, KnownArchives known) {
    this.expected = expected;
    this.known = known;
    this.storage = storage;
    this.choice = choice;
  }

  /**
   * Adds a source. If the source is a stream that was already added, this method does nothing,
   * because a stream can be read only once.
   */
  public void add(Source source) {
    if (source.size() >= 0 || !sources.contains(source)) {
      sources.add(source);
    }
  }

  /**
   * Adds a file. For a directory, adds those files below it that the {@link FileChoice} selects by
   * name.
   */
  public void addPath(Path path) throws IOException {
    addAll(
        path.toString(),
        searched.size(),
        List.of(new FoundPath("", existing(storage.path(path)))),
        new ArrayList<>());
  }

  /**
   * Adds the files and directories that a glob matches. If a file or directory is literally named
   * {@code pattern}, such as {@code a[1].json}, this method adds only that path.
   */
  public void addGlob(String pattern) throws IOException {
    if (pattern.isEmpty()) {
      throw new StorageException("an input's name is empty");
    }
    int wildcard = Glob.firstWildcard(pattern);
    List<PathInfo> hidden = new ArrayList<>();
    addAll(
        pattern,
        searched.size(),
        wildcard < 0 || exists(withoutLastSlash(pattern))
            ? List.of(new FoundPath("", existing(storage.path(pattern))))
            : matches(pattern, wildcard, hidden),
        hidden);
  }

  Sources found(Syntax syntax) throws StorageException {
    if (sources.isEmpty() && hasExcluded && expected == Selection.Expected.SOME) {
      throw new StorageException("no file to read, since " + Option.EXCLUDE + " passes over all");
    }
    passedOver.removeAll(taken);
    return new Sources(
        List.copyOf(sources),
        passedOver.size() + membersPassedOver,
        syntax,
        List.copyOf(searched),
        List.copyOf(unread));
  }

  private void addAll(
      String argument, int searchedBefore, List<FoundPath> named, List<PathInfo> others)
      throws IOException {
    List<FoundPath> files = new ArrayList<>();
    Set<StoragePath> withVisibleFiles = new LinkedHashSet<>();
    boolean anyExcluded = false;
    for (FoundPath top : named) {
      if (top.isAmong(choice.exclusions())) {
        anyExcluded = true;
        continue;
      }
      if (!top.entry().isDirectory()) {
        files.add(top);
        continue;
      }
      for (FoundPath found :
          Walk.matches(
              top.entry().path(),
              new Glob(Glob.ALL),
              choice::takes,
              choice.exclusions(),
              searched)) {
        if (found.isAmong(choice.exclusions())) {
          anyExcluded = true;
        } else if (!found.entry().isDirectory() && choice.takes(found.relative())) {
          files.add(new FoundPath(top.below(found.relative()), found.entry()));
        } else if (!found.entry().isDirectory()) {
          others.add(found.entry());
          if (!FileChoice.isHidden(found.relative())) {
            withVisibleFiles.add(top.entry().path());
          }
        }
      }
    }
    int membersBefore = membersPassedOver;
    hasExcluded |= anyExcluded;
    boolean any = anyExcluded;
    for (FoundPath file : files) {
      any |= !taken.add(file.entry().path().identity()) || addFile(file);
    }
    if (!any && (expected == Selection.Expected.SOME || searched.size() == searchedBefore)) {
      int count = others.size() + membersPassedOver - membersBefore;
      String advice =
          "; "
              + Words.count(count, "file")
              + " passed over, which "
              + Option.INCLUDE.taking("GLOB")
              + " can choose";
      throw new StorageException("no file to read in " + argument + (count == 0 ? "" : advice));
    }
    if (!any) {
      unread.addAll(withVisibleFiles);
    }
    for (PathInfo other : others) {
      passedOver.add(other.path().identity());
    }
  }

  /**
   * Adds a file to the sources. If the file is an archive, adds the members that the {@link
   * FileChoice} selects instead. Returns false only if this method listed an archive and selected
   * none of its members.
   */
  private boolean addFile(FoundPath file) throws IOException {
    String name = file.entry().path().fileName();
    if (!file.entry().isFile() || !(FileNames.isZip(name) || FileNames.isTar(name))) {
      add(new Source.OfFile(file.entry(), file.relative()));
      return true;
    }
    Archive.Format format = FileNames.isZip(name) ? Archive.Format.ZIP : Archive.Format.TAR;
    FileChoice members = choice.inside(file.relative().isEmpty() ? name : file.relative());
    if (known.has(file.entry(), members.toString())) {
      return true;
    }
    Archive.Listing listing;
    try {
      listing =
          Archive.list(
              file.entry(),
              format,
              member ->
                  members.takes(member)
                      && !choice
                          .exclusions()
                          .covers(member, () -> file.entry().path().location() + "!" + member));
    } catch (IOException e) {
      throw StorageException.cannot("read " + file.entry().path(), e);
    }
    Archive archive = new Archive(file.entry(), format, listing.members());
    // A member's relative path starts with the archive's directory, and leaves out the archive's
    // own name: the member x.json of logs/a.zip gets the path logs/x.json.
    String directory = file.relative().substring(0, file.relative().lastIndexOf('/') + 1);
    listing
        .members()
        .forEach(member -> add(new Source.OfMember(archive, member, directory + member.name())));
    membersPassedOver += listing.passedOver();
    return !listing.members().isEmpty();
  }

  /**
   * Returns the files and directories that a glob matches. Hidden matches are added to {@code
   * hidden} instead of the result. A match is hidden if a file or directory name in its path starts
   * with a dot or an underscore, unless the glob asks for that name explicitly, as {@code _part*}
   * does.
   */
  private List<FoundPath> matches(String pattern, int wildcard, List<PathInfo> hidden)
      throws IOException {
    String slashed = withoutLastSlash(pattern.replace(File.separatorChar, '/'));
    int split = slashed.lastIndexOf('/', wildcard) + 1;
    StoragePath base = storage.path(slashed.substring(0, split));
    String rest = slashed.substring(split);
    if (!isDirectory(base)) {
      return List.of();
    }
    Glob glob = new Glob(rest);
    Predicate<String> takes = path -> glob.matches(path) && !FileChoice.isHiddenFrom(rest, path);
    List<FoundPath> matches = new ArrayList<>();
    for (FoundPath found : Walk.matches(base, glob, takes, choice.exclusions(), searched)) {
      if (FileChoice.isHiddenFrom(rest, found.relative())) {
        hidden.add(found.entry());
      } else {
        matches.add(found);
      }
    }
    return matches;
  }

  private boolean isDirectory(StoragePath base) throws IOException {
    // Catch a misspelled prefix in an object store. Any prefix that ends in a slash counts as a
    // directory there, and Expected.ANY accepts an empty directory, so the run would succeed
    // without reading anything. In that mode, require at least one object below the prefix. Looking
    // the prefix up without its trailing slash makes that check.
    return base.hasRealDirectories()
        ? base.stat().filter(PathInfo::isDirectory).isPresent()
        : expected != Selection.Expected.ANY || exists(base.location());
  }

  private static String withoutLastSlash(String name) {
    return name.replaceFirst("/+$", "");
  }

  private PathInfo existing(StoragePath path) throws IOException {
    try {
      Optional<PathInfo> entry = path.stat();
      if (entry.isEmpty() && !path.hasRealDirectories() && expected == Selection.Expected.LATER) {
        return new PathInfo(path, PathInfo.Type.DIRECTORY, 0, "", Instant.EPOCH, /* link= */ false);
      }
      return entry.orElseThrow(() -> new NoSuchFileException(path.toString()));
    } catch (IOException e) {
      throw StorageException.cannot("read " + path, e);
    }
  }

  private boolean exists(String name) throws StorageException {
    try {
      return storage.path(name).stat().isPresent();
    } catch (StorageException outOfReach) {
      throw outOfReach;
    } catch (IOException | InvalidPathException cannotBeAName) {
      return false;
    }
  }
}
