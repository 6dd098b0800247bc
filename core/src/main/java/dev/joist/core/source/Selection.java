package dev.joist.core.source;

import dev.joist.core.storage.Storage;
import dev.joist.core.storage.StorageException;
import java.io.IOException;
import java.util.List;

/**
 * What a user named as input, before it is looked up.
 *
 * @param storage where it is looked up, unless a caller has another
 * @param includes the globs that choose among a directory's files
 */
public record Selection(List<Item> items, Storage storage, List<String> includes, Syntax syntax) {
  /** One file, directory, glob or stream. */
  public interface Item {
    void addTo(Finder finder) throws IOException;
  }

  /** Whether each directory must have a file to read. */
  public enum Expected {
    SOME,
    /** It is one in which files arrive. */
    ANY,
    /**
     * The run waits for them, so also for a prefix with no object, which cannot be told from none.
     */
    LATER
  }

  public Sources findIn(Storage storage, Expected expected, KnownArchives known)
      throws IOException {
    if (items.isEmpty()) {
      throw new StorageException("no input was given");
    }
    // Where files keep arriving, the last lines of a log can lie under its rotated name alone.
    FileChoice choice = new FileChoice(includes, /* takesRotated= */ expected != Expected.SOME);
    Finder finder = new Finder(storage, choice, expected, known);
    for (Item item : items) {
      item.addTo(finder);
    }
    return finder.found(syntax);
  }
}
