package dev.joist.iceberg.internal.maintenance;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.codec.DamagedException;
import dev.joist.core.codec.Decompressed;
import dev.joist.core.source.FileChoice;
import dev.joist.core.source.FileNames;
import dev.joist.core.storage.FileSystemPath;
import dev.joist.core.storage.PathInfo;
import dev.joist.core.storage.StoragePath;
import dev.joist.iceberg.internal.catalog.CatalogConnection;
import dev.joist.iceberg.internal.catalog.Locations;
import dev.joist.iceberg.internal.catalog.StorageIO;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;

/**
 * Finds the old files in a table's location that nothing refers to, such as those of a killed load.
 * Where in doubt it keeps a file, since a wrongly deleted one cannot be brought back.
 */
public final class OrphanFiles {
  /** A younger file may belong to a commit that is still being prepared. Iceberg waits as long. */
  public static final Duration LEAST_AGE = Duration.ofDays(3);

  private static final Duration BETWEEN_SEARCHES = Duration.ofDays(1);

  /** An empty file in Joist's own directory of the table, whose time is that of the last search. */
  private static final String MARKER = "/orphans-searched";

  private static final Pattern METADATA =
      Pattern.compile("(?s)(.*/)?metadata/[^/]+\\.metadata\\.json(\\.gz)?");

  /** Outside data/ and metadata/, only the kinds of file that Iceberg writes can be orphans. */
  private static final Pattern OF_ICEBERG =
      Pattern.compile("(?s)(data|metadata)/.*|.*\\.(parquet|orc|avro|puffin|stats)");

  private static final BinaryOperator<TableMetadata> NEWER =
      BinaryOperator.maxBy(Comparator.comparingLong(TableMetadata::lastUpdatedMillis));

  private final CatalogConnection connection;

  /**
   * The files in the table's location, by their paths below it. Hidden files and links are left
   * out.
   */
  private final Map<String, PathInfo> listed = new HashMap<>();

  /**
   * Lists a table's location. The table must be read after this, so that it knows every listed file
   * that was committed.
   */
  OrphanFiles(CatalogConnection connection, String location) throws IOException {
    this.connection = connection;
    list(connection.io().path(location), "");
  }

  /**
   * Returns whether a day has passed since the last search, and if so notes that one starts now.
   */
  static boolean claimDailySearch(TableMetadata table, StorageIO io) throws IOException {
    StoragePath marker = io.path(Locations.joistDirectory(table.location()) + MARKER);
    Instant now = Instant.now();
    if (marker
        .stat()
        .filter(
            file -> Duration.between(file.modified(), now).abs().compareTo(BETWEEN_SEARCHES) < 0)
        .isPresent()) {
      return false;
    }
    if (marker.parent() instanceof FileSystemPath directory) {
      directory.createDirectories();
    }
    marker.replaceWith(InputStream.nullInputStream(), /* isPrivate= */ false);
    return true;
  }

  /**
   * Returns the orphans.
   *
   * @throws NotFoundException if a snapshot cannot be read, so that the files it needs are unknown
   */
  List<StoragePath> in(TableMetadata table) throws IOException {
    List<String> innerTables =
        listed.keySet().stream()
            .map(METADATA::matcher)
            .filter(Matcher::matches)
            .map(name -> name.group(1))
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    Instant old = Instant.now().minus(LEAST_AGE);
    List<StoragePath> candidates =
        listed.entrySet().stream()
            .filter(file -> file.getValue().modified().isBefore(old) && mayBeOrphan(file.getKey()))
            .filter(file -> innerTables.stream().noneMatch(file.getKey()::startsWith))
            .map(file -> file.getValue().path())
            .toList();
    Set<String> needed = candidates.isEmpty() ? Set.of() : namesNeededBy(table);
    return candidates.stream().filter(file -> !needed.contains(file.fileName())).toList();
  }

  /** A JSON file may be somebody's input, which Joist never deletes. */
  private static boolean mayBeOrphan(String relative) {
    return METADATA.matcher(relative).matches()
        || (OF_ICEBERG.matcher(relative).matches()
            && !FileNames.isJson(FileNames.withoutRotation(relative))
            && !relative.endsWith("/version-hint.text"));
  }

  /**
   * Returns the names of the files that the table or its neighbours need. Names are compared
   * without their directories, since one directory can be spelled in many ways, as through a link.
   */
  private Set<String> namesNeededBy(TableMetadata table) throws IOException {
    Set<String> names = new HashSet<>();
    Consumer<String> keep =
        location -> {
          String name = Locations.fileName(location);
          names.add(name);
          names.add(
              URLDecoder.decode(
                  name.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8));
        };
    ReachableFiles needed = new ReachableFiles(connection.io(), keep);
    for (TableMetadata each :
        Stream.concat(Stream.of(table), connection.neighboursOf(table).stream()).toList()) {
      ReachableFiles.metadataFilesOf(each).forEach(keep);
      needed.visit(each);
    }
    for (TableMetadata stranger : strangers(table, Set.copyOf(names))) {
      ReachableFiles.metadataFilesOf(stranger).forEach(keep);
      needed.visitWhatRemains(stranger, snapshot -> true);
    }
    return names;
  }

  /**
   * Returns the newest metadata of each table in this location that the catalog does not show. That
   * may be a table of another catalog, or a dropped one. It may also be this table, if another
   * catalog has taken it further, or this catalog was restored from a backup. Metadata that is only
   * one commit ahead does not count, since every killed commit leaves that.
   */
  private Collection<TableMetadata> strangers(TableMetadata table, Set<String> known)
      throws IOException {
    Map<String, TableMetadata> byUuid = new HashMap<>();
    for (Map.Entry<String, PathInfo> file : listed.entrySet()) {
      StoragePath path = file.getValue().path();
      if (file.getKey().startsWith("metadata/")
          && METADATA.matcher(file.getKey()).matches()
          && !known.contains(path.fileName())) {
        readMetadata(path)
            .filter(
                other ->
                    !table.uuid().equals(other.uuid())
                        || other.lastSequenceNumber() > table.lastSequenceNumber() + 1)
            .ifPresent(other -> byUuid.merge(String.valueOf(other.uuid()), other, NEWER));
      }
    }
    return byUuid.values();
  }

  /** Returns empty for a file that is gone, or that a killed run left half written. */
  private static Optional<TableMetadata> readMetadata(StoragePath file) throws IOException {
    String json;
    try (InputStream in = new Decompressed(file.open(0))) {
      json = new String(in.readAllBytes(), UTF_8);
    } catch (NoSuchFileException | FileNotFoundException | DamagedException e) {
      return Optional.empty();
    }
    try {
      return Optional.of(TableMetadataParser.fromJson(file.location(), json));
    } catch (UncheckedIOException | IllegalArgumentException notJson) {
      return Optional.empty();
    }
  }

  private void list(StoragePath directory, String prefix) throws IOException {
    Map<String, StoragePath> below = new HashMap<>();
    boolean isComplete =
        directory.list(
            "",
            /* deep= */ true,
            (name, entry) -> {
              if (!entry.link() && !FileChoice.isHidden(name)) {
                if (entry.isFile()) {
                  listed.put(prefix + name, entry);
                } else if (entry.isDirectory()) {
                  below.put(prefix + name + "/", entry.path());
                }
              }
            });
    for (Map.Entry<String, StoragePath> inner :
        isComplete ? Set.<Map.Entry<String, StoragePath>>of() : below.entrySet()) {
      list(inner.getValue(), inner.getKey());
    }
  }
}
