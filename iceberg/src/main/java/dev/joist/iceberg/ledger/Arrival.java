package dev.joist.iceberg.ledger;

import dev.joist.core.source.Source;
import dev.joist.core.storage.StoragePath;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A source of the input, with what the ledger knows it by.
 *
 * @param place empty for a stream, which has none
 * @param placeOfFile the same, but for a member that of its archive
 */
public record Arrival(Source source, String place, String placeOfFile, String version) {
  public static List<Arrival> allOf(List<Source> sources) throws IOException {
    List<Arrival> arrivals = new ArrayList<>();
    Map<String, Integer> members = new HashMap<>();
    for (Source source : sources) {
      StoragePath.Entry file = source.file().orElse(null);
      String placeOfFile = file == null ? "" : file.path().identity();
      String place = placeOfFile;
      if (source instanceof Source.OfMember packed) {
        // An archive can have a name twice.
        place += "\n" + packed.member().name();
        int turn = members.merge(place, 1, Integer::sum);
        place += turn == 1 ? "" : "\0" + turn;
      }
      arrivals.add(new Arrival(source, place, placeOfFile, file == null ? "" : file.version()));
    }
    return arrivals;
  }

  public boolean isStream() {
    return place.isEmpty();
  }

  Entry entry(String digest) {
    return new Entry(place, source.size(), version, digest);
  }
}
