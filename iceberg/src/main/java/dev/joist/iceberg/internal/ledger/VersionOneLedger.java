package dev.joist.iceberg.internal.ledger;

import static java.util.Objects.requireNonNull;

import dev.joist.core.codec.DamagedException;
import dev.joist.core.codec.Decompressed;
import dev.joist.iceberg.internal.catalog.Locations;
import dev.joist.iceberg.internal.catalog.StorageIO;
import dev.joist.iceberg.internal.ledger.index.DamagedLedger;
import dev.joist.iceberg.internal.ledger.index.LedgerQuery;
import dev.joist.iceberg.internal.ledger.index.LedgerRows;
import dev.joist.iceberg.internal.schema.JoistProperties;
import dev.joist.shaded.org.apache.commons.io.function.IOBiConsumer;
import dev.joist.shaded.org.apache.commons.io.function.IOConsumer;
import dev.joist.shaded.org.apache.commons.io.input.BoundedInputStream;
import dev.joist.shaded.org.apache.commons.io.input.CloseShieldInputStream;
import dev.joist.shaded.tools.jackson.core.JacksonException;
import dev.joist.shaded.tools.jackson.core.JsonParser;
import dev.joist.shaded.tools.jackson.core.ObjectReadContext;
import dev.joist.shaded.tools.jackson.databind.json.JsonMapper;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.apache.iceberg.TableMetadata;

/**
 * A ledger in version 1 of the format, which Joist wrote before 0.4.0, seen as the rows of version
 * 2. It is two logs of JSON lines in gzip files, which the table's property lists. Each query reads
 * a whole log, but the next commit copies all rows into a ledger table, and no later load comes
 * here.
 */
final class VersionOneLedger implements LedgerRows {
  private final StorageIO io;
  private final List<Segment> loads;
  private final List<Segment> deletions;
  private final List<LedgerCommit> commits = new ArrayList<>();

  /** The commits of each load: the load itself, and then those that amended it. */
  private final Map<String, List<LedgerCommit>> byLoad = new HashMap<>();

  private record Segment(String location, long bytes) {}

  private record Contents(Place place, String digest) {}

  VersionOneLedger(String property, TableMetadata table, StorageIO io) throws IOException {
    this.io = io;
    loads = preferringCopies(segments(property, "loads"), table);
    deletions = preferringCopies(segments(property, "deletions"), table);
    List<LedgerLine> header = new ArrayList<>();
    read(
        loads,
        line -> {
          if (line.has("load")) {
            addCommit(header);
          }
          if (line.has("load") || line.has("picked")) {
            header.add(line);
          }
        });
    addCommit(header);
  }

  /**
   * Returns whether a ledger's files lie in a table's current or former location. Joist 0.2.0
   * recorded no other sign of whose ledger it is.
   */
  static boolean liesIn(TableMetadata table, String property) {
    return segments(property, "loads").stream()
        .map(file -> file.location.replaceFirst("/_joist/[^/]*$", ""))
        .anyMatch(
            home ->
                Locations.isSame(table.location(), home)
                    || table.previousFiles().stream()
                        .anyMatch(earlier -> Locations.isIn(earlier.file(), home)));
  }

  LedgerCommit latest() {
    if (commits.isEmpty()) {
      throw new DamagedLedger("it lacks one of its loads");
    }
    return commits.get(commits.size() - 1);
  }

  @Override
  public void find(LedgerQuery query, Taker taker) throws IOException {
    Taker matching =
        row -> {
          if (query.matches(row)) {
            taker.take(row);
          }
        };
    Iterator<LedgerCommit> inOrder = commits.iterator();
    convert(loads, load -> inOrder.next(), matching, VersionOneLedger::convert);
    if (query.mayMatchPrefix(Lookups.FORMER)) {
      repeatFormerEntries(matching);
    }
    if (query.mayMatchPrefix(Lookups.KEY)) {
      convert(deletions, load -> commitsOf(load).get(0), matching, VersionOneLedger::convert);
    }
  }

  /**
   * Makes the rows that {@link Lookups#former} finds. Each belongs to the commit of the line that
   * it repeats, so that a rollback of that commit undoes both.
   */
  private void repeatFormerEntries(Taker rows) throws IOException {
    Map<Place, String> current = new HashMap<>();
    Set<Contents> overwritten = new HashSet<>();
    read(
        loads,
        line -> {
          if (line.has("continued")) {
            current.remove(LedgerEntries.place(line), line.text("digest"));
          } else if (line.has("file")) {
            String before = current.put(LedgerEntries.place(line), line.text("digest"));
            if (before != null) {
              overwritten.add(new Contents(LedgerEntries.place(line), before));
            }
          }
        });
    if (overwritten.isEmpty()) {
      return;
    }
    Iterator<LedgerCommit> inOrder = commits.iterator();
    convert(
        loads,
        load -> inOrder.next(),
        row -> {
          if (row.lookup().startsWith(Lookups.FORMER)) {
            rows.take(row);
          }
        },
        (line, entries) -> {
          if ((line.has("file") || line.has("continued"))
              && overwritten.contains(
                  new Contents(LedgerEntries.place(line), line.text("digest")))) {
            if (line.has("file")) {
              entries.addFormer(LedgerEntries.entry(line));
            } else {
              entries.addFormerContinued(LedgerEntries.place(line), line.text("digest"));
            }
          }
        });
  }

  /** Turns a log's lines into rows. A line with the key "load" starts the lines of one commit. */
  private void convert(
      List<Segment> log,
      Function<String, LedgerCommit> commitOf,
      Taker rows,
      IOBiConsumer<LedgerLine, LedgerEntries> converter)
      throws IOException {
    AtomicReference<LedgerEntries> current =
        new AtomicReference<>(new LedgerEntries(0, "", row -> {}));
    read(
        log,
        line -> {
          if (line.has("load")) {
            LedgerCommit commit = commitOf.apply(line.text("load"));
            current.set(new LedgerEntries(commit.number(), commit.attempt(), rows));
            if (line.has("snapshot")) {
              requireNonNull(current.get()).add(commit);
            }
          } else {
            converter.accept(line, requireNonNull(current.get()));
          }
        });
  }

  private static void convert(LedgerLine line, LedgerEntries entries) throws IOException {
    if (line.has("file")) {
      entries.add(LedgerEntries.entry(line));
    } else if (line.has("continued")) {
      entries.addContinued(LedgerEntries.place(line), line.text("digest"));
    } else if (line.has("archive")) {
      entries.add(LedgerEntries.archive(line));
    } else if (line.has("batch")) {
      entries.addBatch(line.text("batch"));
    } else if (line.has("key")) {
      entries.addDeletion(
          line.value("key", HexFormat.of()::parseHex),
          line.value("order", HexFormat.of()::parseHex));
    }
  }

  /**
   * Adds the commit that a "load" line and its "picked" lines describe, and empties the list. The
   * attempt's id follows from the lines, so that two loaders who migrate at once write the same
   * rows.
   */
  private void addCommit(List<LedgerLine> header) {
    if (header.isEmpty()) {
      return;
    }
    LedgerLine line = header.get(0);
    String load = line.text("load");
    long number = commits.size() + 1L;
    // A repeated load amends the first one. Any other load builds on its parent.
    String base = byLoad.containsKey(load) ? load : line.text("parent");
    CommitNumbers inEffect =
        base.isEmpty()
            ? CommitNumbers.NONE
            : commitsOf(base).get(commitsOf(base).size() - 1).inEffect();
    for (LedgerLine pick : header.subList(1, header.size())) {
      for (LedgerCommit picked : commitsOf(pick.text("picked"))) {
        inEffect = inEffect.with(picked.number());
      }
    }
    LedgerCommit commit =
        new LedgerCommit(
            number,
            load + "/" + number,
            commits.isEmpty() ? "" : latest().attempt(),
            1,
            load,
            line.number("snapshot"),
            line.number("sequence"),
            inEffect.with(number));
    commits.add(commit);
    byLoad.computeIfAbsent(load, id -> new ArrayList<>(1)).add(commit);
    header.clear();
  }

  private List<LedgerCommit> commitsOf(String load) {
    List<LedgerCommit> own = byLoad.get(load);
    if (own == null) {
      throw new DamagedLedger("it lacks one of its loads");
    }
    return own;
  }

  private void read(List<Segment> log, IOConsumer<LedgerLine> taker) throws IOException {
    for (Segment segment : log) {
      try (BoundedInputStream stored =
              BoundedInputStream.builder().setInputStream(io.path(segment.location).open(0)).get();
          JsonParser parser =
              LedgerLine.JSON.createParser(
                  ObjectReadContext.empty(),
                  new Decompressed(CloseShieldInputStream.wrap(stored)))) {
        while (parser.nextToken() != null) {
          taker.accept(LedgerLine.read(parser));
        }
        if (stored.getCount() != segment.bytes) {
          throw new DamagedLedger(segment.location + " does not have its size");
        }
      } catch (NoSuchFileException | FileNotFoundException e) {
        throw new DamagedLedger(segment.location + " is missing");
      } catch (JacksonException | DamagedException e) {
        if (e instanceof JacksonException
            && e.getCause() instanceof IOException failure
            && !(failure instanceof DamagedException)) {
          throw failure;
        }
        throw new DamagedLedger(segment.location + " is damaged");
      }
    }
  }

  /**
   * A replica's property still lists the files in the original table's directory. Returns the
   * segments with each such file replaced by the copy in this table's directory, if that copy
   * exists.
   */
  private List<Segment> preferringCopies(List<Segment> log, TableMetadata table)
      throws IOException {
    String directory = Locations.joistDirectory(table.location());
    List<Segment> segments = new ArrayList<>();
    for (Segment segment : log) {
      String copy = directory + "/" + Locations.fileName(segment.location);
      boolean hasCopy =
          !Locations.isIn(segment.location, directory) && io.path(copy).stat().isPresent();
      segments.add(hasCopy ? new Segment(copy, segment.bytes) : segment);
    }
    return segments;
  }

  private static List<Segment> segments(String property, String log) {
    try {
      return JsonMapper.shared()
          .readTree(property)
          .required(log)
          .asArray()
          .valueStream()
          .map(
              file ->
                  new Segment(
                      file.required("location").stringValue(), file.required("bytes").longValue()))
          .toList();
    } catch (JacksonException e) {
      throw new DamagedLedger("the table's property " + JoistProperties.LEDGER + " is damaged");
    }
  }
}
