package dev.joist.iceberg.internal.ledger;

import dev.joist.core.source.Source;
import dev.joist.core.storage.PathInfo;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A file, archive member or stream of the input, with the {@link Place} (URI) that identifies it in
 * the table's record of loaded files.
 */
public record InputFile(Source source, Place place) {
  private static final Pattern TABLE_METADATA =
      Pattern.compile("/metadata/(v\\d+|\\d{5,}-[-0-9a-f]{36})(\\.gz)?\\.metadata\\.json(\\.gz)?$");

  /**
   * Returns the input's files, without Iceberg's {@code metadata.json} files. Those would be taken
   * for data if the warehouse lies inside an input directory.
   */
  public static List<InputFile> allOf(List<Source> sources) throws IOException {
    List<InputFile> inputFiles = new ArrayList<>();
    Map<String, Integer> members = new HashMap<>();
    for (Source source : sources) {
      PathInfo file = source.file().orElse(null);
      String place = file == null ? Place.NONE.uri() : file.path().identity();
      if (source instanceof Source.OfMember packed) {
        place += "\n" + packed.member().name();
        int turn = members.merge(place, 1, Integer::sum);
        place += turn == 1 ? "" : "\0" + turn;
      }
      if (!place.contains(".metadata.json") || !TABLE_METADATA.matcher(place).find()) {
        inputFiles.add(new InputFile(source, new Place(place)));
      }
    }
    return inputFiles;
  }

  public boolean isStream() {
    return place.equals(Place.NONE);
  }

  /**
   * Returns the file itself, or for an archive member the archive. Must not be called for a stream.
   */
  PathInfo file() {
    return source.file().orElseThrow();
  }

  /**
   * Returns whether this file has the same size and version as a loaded file. The version is the
   * storage's change marker, such as a modification time.
   */
  boolean looksLike(LoadedFile loaded) {
    return source.size() == loaded.contents().stored().size()
        && file().version().equals(loaded.version());
  }

  LoadedFile entry(Fingerprint contents) {
    return new LoadedFile(place, file().version(), file().modified(), contents);
  }
}
