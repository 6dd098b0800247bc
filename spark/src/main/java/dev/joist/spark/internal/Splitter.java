package dev.joist.spark.internal;

import dev.joist.core.chunk.Splits;
import dev.joist.core.source.Source;
import dev.joist.core.storage.PathInfo;
import dev.joist.inference.JoistException;
import dev.joist.inference.scan.Feed;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Divides an input into Spark tasks. A task reads either one {@link Split} (a byte range) of a
 * large file, or several small files.
 */
final class Splitter {
  /** The Spark setting for how many bytes of input one task reads. */
  private static final String TASK_BYTES = "spark.joist.taskBytes";

  private static final long USUAL_TASK_BYTES = 128 << 20;

  /**
   * The approximate limit on the number of tasks at the default task size. The driver holds every
   * task's field statistics in memory, so too many tasks would exhaust its heap. If an input would
   * need more than this many 128 MiB tasks, each task reads more bytes instead.
   */
  private static final int MOST_TASKS = 4_000;

  /**
   * The cost of opening a file, expressed in bytes. It is added to the size of each file, so that
   * one task does not get a huge number of tiny files.
   */
  private static final int OPENING_BYTES = 1 << 16;

  private final Feed feed;

  Splitter(Feed feed) {
    this.feed = feed;
  }

  /** Returns the splits of each task. */
  List<List<Split>> tasks(JavaSparkContext spark) {
    long taskBytes =
        spark
            .getConf()
            .getSizeAsBytes(
                TASK_BYTES, Math.max(USUAL_TASK_BYTES, feed.sources().size() / MOST_TASKS));
    List<List<Split>> tasks = new ArrayList<>();
    long room = 0;
    Split previous = null;
    for (Split split : splits(taskBytes)) {
      boolean sameArchive =
          previous != null && split.packed() != null && split.stored().equals(previous.stored());
      previous = split;
      long bytes =
          sameArchive ? 0 : split.isWholeFile() ? split.end() + OPENING_BYTES : Long.MAX_VALUE / 2;
      if (!sameArchive && bytes > room) {
        tasks.add(new ArrayList<>());
        room = taskBytes;
      }
      tasks.get(tasks.size() - 1).add(split);
      room -= bytes;
    }
    return tasks;
  }

  private List<Split> splits(long spacing) {
    List<Split> splits = new ArrayList<>();
    for (int index = 0; index < feed.sources().all().size(); index++) {
      Source source = feed.sources().all().get(index);
      PathInfo file =
          source
              .file()
              .orElseThrow(
                  () ->
                      new JoistException(
                          "executors cannot read " + source.name() + "; give Spark files"));
      Split.Stored stored =
          new Split.Stored(
              file.path().toString(),
              ((HadoopPath) file.path()).path().toUri(),
              file.size(),
              file.version());
      Split.Packed packed =
          (source instanceof Source.Rest rest ? rest.whole() : source)
                  instanceof Source.OfMember member
              ? new Split.Packed(member.archive().format(), member.member())
              : null;
      long start = source instanceof Source.OfFile part ? part.start() : 0;
      for (long end :
          source instanceof Source.OfFile whole ? ends(whole, spacing) : List.of(file.size())) {
        splits.add(
            new Split(
                splits.size(),
                index,
                source.name(),
                source.below(),
                stored,
                start,
                end,
                source.textStart(),
                source.firstLine(),
                packed));
        start = end;
      }
    }
    return splits;
  }

  private List<Long> ends(Source.OfFile file, long spacing) {
    // Do not split the file if a recipe (the steps that transform each record) uses line numbers.
    // An executor does not know how many lines precede its split.
    if (feed.reshaper().needsLines()) {
      return List.of(file.end());
    }
    try {
      return Stream.concat(
              Splits.of(file, feed.sources().syntax(), spacing).stream(), Stream.of(file.end()))
          .toList();
    } catch (IOException e) {
      throw JoistException.cannot("read " + file.name(), e);
    }
  }
}
