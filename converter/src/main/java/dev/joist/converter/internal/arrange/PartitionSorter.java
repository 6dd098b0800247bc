package dev.joist.converter.internal.arrange;

import dev.joist.inference.spi.scan.ScannedChunk;
import dev.joist.inference.spi.scan.Workers;
import dev.joist.inference.spi.source.Source;
import dev.joist.inference.spi.tape.ByteSink;
import dev.joist.inference.spi.tape.JsonText;
import dev.joist.inference.spi.tape.Records;
import dev.joist.inference.spi.tape.TimeText;
import dev.joist.validator.spi.Layout;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Future;

/** Gathers the rows of each partition, in their order, as JSON Lines. */
public final class PartitionSorter implements AutoCloseable {
  private final Layout layout;
  private final Workers workers;
  private final Buckets<String> buckets;
  private final Queue<Future<Map<String, ByteSink>>> sorting = new ArrayDeque<>();

  public PartitionSorter(Layout layout, Workers workers, Path neighbour) {
    this.layout = layout;
    this.workers = workers;
    buckets = new Buckets<>(neighbour);
  }

  /** Adds some rows of a chunk, and releases it in time. */
  public void add(ScannedChunk chunk, Records rows) {
    sorting.add(workers.submit(() -> sort(chunk, rows)));
    collect(2 * workers.count());
  }

  /** Returns the rows of each partition, under the name of its directory. */
  public List<Source> partitions() {
    collect(0);
    return buckets.keys().stream().<Source>map(Rows::new).toList();
  }

  @Override
  public void close() {
    buckets.close();
  }

  private Map<String, ByteSink> sort(ScannedChunk chunk, Records rows) {
    Map<String, ByteSink> lines = new LinkedHashMap<>();
    TimeText time = new TimeText();
    for (int row = 0; row < rows.count(); row++) {
      ByteSink out =
          lines.computeIfAbsent(
              layout.directoryOf(chunk.tape(), rows.token(row), time), name -> new ByteSink());
      JsonText.write(chunk.tape(), rows.token(row), out);
      out.write('\n');
    }
    chunk.release();
    return lines;
  }

  private void collect(int mostLeft) {
    while (sorting.size() > mostLeft) {
      Workers.await(sorting.remove()).forEach(buckets::append);
    }
  }

  private final class Rows implements Source {
    private final String directory;

    Rows(String directory) {
      this.directory = directory;
    }

    @Override
    public String name() {
      return directory;
    }

    @Override
    public long size() {
      return buckets.size(directory);
    }

    @Override
    public InputStream open() {
      return buckets.read(directory);
    }
  }
}
