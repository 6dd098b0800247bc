package dev.joist.spark.internal;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.spi.PrintedRows;
import dev.joist.inference.spi.scan.Workers;
import dev.joist.inference.spi.source.Source;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Divides the sorted rows that a task receives into one part for each directory. */
final class SortedParts implements Iterator<Part> {
  private final Kit kit;
  private final Iterator<Tuple2<String, byte[]>> rows;
  private @Nullable Tuple2<String, byte[]> next;

  SortedParts(Kit kit, Iterator<Tuple2<String, byte[]>> rows) {
    this.kit = kit;
    this.rows = rows;
    next = rows.hasNext() ? rows.next() : null;
  }

  @Override
  public boolean hasNext() {
    return next != null;
  }

  @Override
  public Part next() {
    if (next == null) {
      throw new NoSuchElementException();
    }
    String directory = next._1().substring(0, next._1().indexOf(Shuffle.END_OF_DIRECTORY));
    Source lines =
        new Source.OfStream(
            "rows.jsonl", new SequenceInputStream(new Lines(directory + Shuffle.END_OF_DIRECTORY)));
    return new Part(directory, new PrintedRows(lines, kit.check(), kit.syntax(), new Workers(1)));
  }

  /** The rows from here on whose labels start alike. */
  @SuppressWarnings("JdkObsolete") // It is what SequenceInputStream takes.
  private final class Lines implements java.util.Enumeration<InputStream> {
    private final String prefix;

    Lines(String prefix) {
      this.prefix = prefix;
    }

    @Override
    public boolean hasMoreElements() {
      return next != null && next._1().startsWith(prefix);
    }

    @Override
    public InputStream nextElement() {
      byte[] line = requireNonNull(next)._2();
      next = rows.hasNext() ? rows.next() : null;
      return new ByteArrayInputStream(line);
    }
  }
}
