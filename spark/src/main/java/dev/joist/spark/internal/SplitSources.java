package dev.joist.spark.internal;

import static java.util.Objects.requireNonNull;

import dev.joist.core.archive.Archive;
import dev.joist.core.archive.Member;
import dev.joist.core.source.Source;
import dev.joist.core.storage.PathInfo;
import dev.joist.inference.JoistException;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;

/**
 * Builds, on an executor, a readable {@link Source} for each {@link Split} of one Spark task. A
 * split is a file, a byte range of a file, or a member of an archive such as a tar file. Members of
 * the same archive share one pass over that archive.
 */
final class SplitSources {
  private final HadoopStorage storage;
  private final Map<Split.Stored, List<Member>> members = new HashMap<>();
  private final Map<Split.Stored, Archive> archives = new HashMap<>();

  SplitSources(HadoopStorage storage, List<Split> splits) {
    this.storage = storage;
    for (Split split : splits) {
      if (split.packed() != null) {
        members
            .computeIfAbsent(split.stored(), file -> new ArrayList<>())
            .add(split.packed().member());
      }
    }
  }

  Source of(Split split) {
    return split.textStart() == 0
        ? stored(split)
        : new Source.Rest(stored(split), split.textStart(), split.firstLine());
  }

  private Source stored(Split split) {
    Split.Packed packed = split.packed();
    if (packed == null) {
      return new Source.OfFile(
          pathInfo(split.stored()), split.below(), split.start(), split.end(), split.firstLine());
    }
    Archive archive =
        archives.computeIfAbsent(
            split.stored(),
            file ->
                new Archive(pathInfo(file), packed.format(), requireNonNull(members.get(file))));
    return new Source.OfMember(archive, packed.member(), split.below());
  }

  /** Returns the whole file, or the whole archive member, that a split is part of. */
  Source wholeOf(Split split) {
    return split.packed() == null
        ? new Source.OfFile(pathInfo(split.stored()), split.below())
        : stored(split);
  }

  private PathInfo pathInfo(Split.Stored file) {
    try {
      return new PathInfo(
          storage.path(file.name(), new Path(file.address())),
          PathInfo.Type.FILE,
          file.size(),
          file.version(),
          Instant.EPOCH,
          /* link= */ false);
    } catch (IOException e) {
      throw JoistException.cannot("read " + file.name(), e);
    }
  }
}
