package dev.joist.iceberg.ledger;

import static java.util.Objects.requireNonNull;

import dev.joist.core.codec.DamagedException;
import dev.joist.core.source.Source;
import dev.joist.core.source.Syntax;
import dev.joist.core.storage.StorageException;
import dev.joist.core.storage.StoragePath;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The part of an input that a table lacks. */
public final class Backlog {
  private final List<Item> items = new ArrayList<>();
  private final List<String> changed = new ArrayList<>();

  /**
   * The files that only have a newer time. With that in the ledger, they need not be read again.
   */
  private final List<Entry> touched = new ArrayList<>();

  private final List<LoadedArchive> archives;
  private int skipped;

  /** What is to be read of an arrival, and the digest of as much of it as has been. */
  private record Item(Arrival arrival, Source part, long start, Digest digest) {}

  /** Gives the digest of each of some whole files. */
  public interface Digester {
    List<String> digest(List<Source> files) throws IOException;
  }

  /**
   * Compares the input with the ledger. {@code compared} holds the files that earlier calls found
   * to be only touched, and gets those of this one.
   */
  public Backlog(
      List<Arrival> arrivals,
      ArchiveSkipper archives,
      Ledger ledger,
      Syntax syntax,
      Set<Entry> compared)
      throws IOException {
    this.archives = archives.completedBy(arrivals);
    skipped = archives.skipped();
    for (Arrival arrival : arrivals) {
      Entry loaded = ledger.entry(arrival.place()).orElse(null);
      if (ledger.hasBatch() || (loaded != null && isSame(arrival, loaded, compared))) {
        skipped++;
      } else if (loaded == null || loaded.size() == 0) {
        items.add(new Item(arrival, arrival.source(), 0, new Digest()));
      } else {
        items.add(grownOrChanged(arrival, loaded, syntax));
      }
    }
    for (Arrival arrival : arrivals) {
      arrival.source().release();
    }
    compared.retainAll(new HashSet<>(touched));
  }

  public int size() {
    return items.size();
  }

  public int skipped() {
    return skipped;
  }

  /**
   * Returns the names of the files that were loaded, and have changed otherwise than by growing.
   */
  public List<String> changed() {
    return changed;
  }

  /** Returns the archives that the table has whole once it has this. */
  public List<LoadedArchive> archives() {
    return archives;
  }

  /** Returns what is to be read. */
  public List<Source> sources() {
    return Source.OfMember.withOwnArchives(items.stream().map(Item::part).toList());
  }

  /** Like {@link #sources}, for reading on this machine, which then gives their digests too. */
  public List<Source> watchedSources() {
    List<Source> sources = sources();
    return IntStream.range(0, size())
        .mapToObj(
            i ->
                items.get(i).arrival.isStream()
                    ? sources.get(i)
                    : new Watched(sources.get(i), items.get(i)))
        .toList();
  }

  /**
   * Returns the ledger's new entries. A digester gets the files that were not read here to their
   * end.
   */
  public List<Entry> entries(Digester digester) throws IOException {
    List<Item> files = items.stream().filter(item -> !item.arrival.isStream()).toList();
    Predicate<Item> unread = item -> item.digest.size() != item.arrival.source().size();
    Iterator<String> digests =
        digester
            .digest(
                Source.OfMember.withOwnArchives(
                    files.stream().filter(unread).map(item -> item.arrival.source()).toList()))
            .iterator();
    List<Entry> entries = new ArrayList<>(touched);
    files.forEach(
        item ->
            entries.add(
                item.arrival.entry(unread.test(item) ? digests.next() : item.digest.toString())));
    return entries;
  }

  /**
   * Returns the names of the new files that have the bytes of another, be that loaded or earlier in
   * the input.
   */
  public List<String> repeated(List<Entry> entries, Ledger ledger) throws IOException {
    List<Entry> loading = entries.subList(touched.size(), entries.size());
    Map<String, Set<String>> places = new HashMap<>();
    loading.forEach(entry -> places.put(contents(entry), new HashSet<>()));
    ledger.forEachEntry(
        entry -> places.getOrDefault(contents(entry), new HashSet<>()).add(entry.place()));
    Set<String> repeats = new HashSet<>();
    for (Entry entry : loading) {
      Set<String> same = requireNonNull(places.get(contents(entry)));
      same.add(entry.place());
      if (same.size() > 1 && entry.size() > 0) {
        repeats.add(entry.place());
      }
    }
    return items.stream()
        .filter(item -> repeats.contains(item.arrival.place()))
        .map(item -> item.part.name())
        .toList();
  }

  private static String contents(Entry entry) {
    return entry.size() + ":" + entry.digest();
  }

  private boolean isSame(Arrival arrival, Entry loaded, Set<Entry> compared) throws IOException {
    Entry now = arrival.entry(loaded.digest());
    if (now.equals(loaded) || now.size() != loaded.size()) {
      return now.equals(loaded);
    }
    try {
      if (!compared.contains(now) && !Digest.of(arrival.source()).equals(loaded.digest())) {
        return false;
      }
    } catch (DamagedException inAnArchive) {
      return false;
    } catch (IOException e) {
      throw StorageException.cannot("read " + arrival.source().name(), e);
    }
    compared.add(now);
    touched.add(now);
    return true;
  }

  private Item grownOrChanged(Arrival arrival, Entry loaded, Syntax syntax) throws IOException {
    Digest start = new Digest();
    try {
      Source.OfFile rest =
          arrival.source() instanceof Source.OfFile file
              ? Growth.of(file, loaded, syntax, start).orElse(null)
              : null;
      if (rest != null) {
        return new Item(arrival, rest, rest.start(), start);
      }
    } catch (IOException e) {
      throw StorageException.cannot("read " + arrival.source().name(), e);
    }
    changed.add(arrival.source().name());
    return new Item(arrival, arrival.source(), 0, new Digest());
  }

  private record Watched(Source source, Item item) implements Source {
    @Override
    public String name() {
      return source.name();
    }

    @Override
    public long size() {
      return source.size();
    }

    @Override
    public InputStream open() throws IOException {
      return item.digest.watch(source, item.start);
    }

    @Override
    public boolean isKnownToBeLines() {
      return source.isKnownToBeLines();
    }

    @Override
    public long firstLine() {
      return source.firstLine();
    }

    @Override
    public String below() {
      return source.below();
    }

    @Override
    public Optional<StoragePath.Entry> file() {
      return source.file();
    }

    @Override
    public void release() throws IOException {
      source.release();
    }
  }
}
