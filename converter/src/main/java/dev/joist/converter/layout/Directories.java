package dev.joist.converter.layout;

import dev.joist.converter.key.FieldReader;
import dev.joist.core.tape.Tape;
import dev.joist.core.tape.TimeText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Computes the Hive partition directory of each record, and caches the names. An instance is not
 * thread-safe.
 */
final class Directories implements Partitioning.Namer {
  private static final int MOST_REMEMBERED = 1 << 14;

  private final List<Partition> partitions;
  private final Map<Object, String> names = new HashMap<>();
  private final TimeText time = new TimeText();
  private final List<FieldReader> readers;

  Directories(List<Partition> partitions) {
    this.partitions = partitions;
    readers = partitions.stream().map(level -> new FieldReader(level.field())).toList();
  }

  /** Returns the directory of a record, relative to the root of the data set. */
  @Override
  public String of(Tape tape, int record) {
    String directory = "";
    for (int i = 0; i < partitions.size(); i++) {
      Partition level = partitions.get(i);
      Object value = level.valueOf(tape, record, time, readers.get(i));
      Object key = directory.isEmpty() ? value : List.of(directory, value);
      String known = names.get(key);
      if (known == null) {
        known = (directory.isEmpty() ? "" : directory + "/") + level.directory(value);
        names.put(key, known);
      }
      directory = known;
    }
    if (names.size() > MOST_REMEMBERED) {
      names.clear();
    }
    return directory;
  }
}
