package dev.joist.core.source;

import dev.joist.core.storage.Storage;
import dev.joist.core.storage.StorageException;
import java.io.IOException;
import java.util.List;

/**
 * The files, directories, globs and streams that a user named as input, before they are looked up.
 *
 * @param storage the storage in which the names are looked up, unless a caller passes another to
 *     {@link #findIn}
 * @param includes the globs that choose which of a directory's files to read, as given to {@code
 *     --include}
 * @param excludes the globs of the files and directories to pass over, as given to {@code
 *     --exclude}
 */
public record Selection(
    List<Item> items,
    Storage storage,
    List<String> includes,
    List<String> excludes,
    Syntax syntax) {
  /** One file, directory, glob or stream. */
  public interface Item {
    void addTo(Finder finder) throws IOException;
  }

  /** Whether an input directory may have no file to read. */
  public enum Expected {
    /** Each directory must have at least one file to read. */
    SOME,
    /**
     * A directory must exist but may be empty. This suits a load into a table, which runs
     * repeatedly on a directory in which files keep arriving.
     */
    ANY,
    /**
     * A directory may be empty, and the run waits for files, as with {@code --follow}. In an object
     * store the prefix may be missing too, because an empty prefix and a missing one look the same.
     */
    LATER
  }

  public Sources findIn(Storage storage, Expected expected, KnownArchives known)
      throws IOException {
    if (items.isEmpty()) {
      throw new StorageException("no input was given");
    }
    // ANY and LATER are for runs that read the same directory repeatedly, so also read rotated logs
    // such as app.jsonl.1. If a log was rotated since the previous run, the lines written between
    // that run and the rotation exist only in the rotated file.
    FileChoice choice =
        new FileChoice(
            includes,
            new Exclusions(excludes, storage),
            /* takesRotated= */ expected != Expected.SOME);
    Finder finder = new Finder(storage, choice, expected, known);
    for (Item item : items) {
      item.addTo(finder);
    }
    return finder.found(syntax);
  }
}
