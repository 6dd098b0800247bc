package dev.joist.core.source;

import dev.joist.core.storage.Storage;
import dev.joist.core.storage.StorageException;
import java.io.IOException;
import java.util.List;

/**
 * What a user named as input, before it is looked up.
 *
 * @param local the storage in which it is looked up, unless a caller has another
 * @param includes the globs that choose among a directory's files
 */
public record Selection(List<Item> items, Storage local, List<String> includes, Syntax syntax) {
  /** One file, directory, glob or stream. */
  public interface Item {
    void addTo(Finder finder) throws IOException;
  }

  public Sources findIn(Storage storage) throws IOException {
    return find(storage, /* mayBeEmpty= */ false);
  }

  /** Like {@link #findIn}, for directories in which files arrive, and which may have none yet. */
  public Sources findAnyIn(Storage storage) throws IOException {
    return find(storage, /* mayBeEmpty= */ true);
  }

  private Sources find(Storage storage, boolean mayBeEmpty) throws IOException {
    if (items.isEmpty()) {
      throw new StorageException("no input was given");
    }
    Finder finder = new Finder(storage, new FileChoice(includes), mayBeEmpty);
    for (Item item : items) {
      item.addTo(finder);
    }
    return finder.found(syntax);
  }
}
