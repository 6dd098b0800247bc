package dev.joist.core.source;

import dev.joist.core.storage.Storage;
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
    Finder finder = new Finder(storage, new FileChoice(includes));
    for (Item item : items) {
      item.addTo(finder);
    }
    return finder.found(syntax);
  }
}
