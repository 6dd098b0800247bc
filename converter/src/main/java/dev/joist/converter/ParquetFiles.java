package dev.joist.converter;

import dev.joist.converter.internal.files.FooterSummary;
import dev.joist.converter.internal.files.ParquetInput;
import dev.joist.converter.reader.JsonLinesWriter;
import dev.joist.converter.reader.Projection;
import dev.joist.converter.reader.RowFilter;
import dev.joist.core.source.Selection;
import dev.joist.core.source.Source;
import dev.joist.core.work.Workers;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.scan.InputSettings;
import dev.joist.inference.scan.PathFields;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads Parquet files back, whichever program wrote them. The files are named with an {@link
 * Input}. A directory stands for all the files in and below it, in sorted order, except hidden ones
 * such as {@code _SUCCESS}. An instance is immutable, and safe to share between threads.
 */
public final class ParquetFiles {
  private final Selection selection;
  private final long limit;

  private ParquetFiles(Selection selection, long limit) {
    this.selection = selection;
    this.limit = limit;
  }

  /** Returns the Parquet files at these paths, each a file or a directory. */
  public static ParquetFiles of(Path... paths) {
    return of(Input.of(paths));
  }

  /** Returns the Parquet files that an input names. Its settings for JSON text have no effect. */
  public static ParquetFiles of(Input input) {
    return new ParquetFiles(InputSettings.of(input).selection(), Long.MAX_VALUE);
  }

  /** Returns a copy whose {@link #cat} stops after this many rows. */
  public ParquetFiles limit(long rows) {
    return new ParquetFiles(selection, rows);
  }

  /**
   * Writes the rows to a stream as JSON Lines, and returns how many there were. Each Hive directory
   * below a named directory, such as {@code shop=north}, adds a string field. The stream stays
   * open.
   *
   * @throws JoistException if a file is missing, damaged or has something that Joist does not read.
   *     Some rows may have been written by then.
   */
  public long cat(OutputStream out) {
    try (Workers workers = new Workers(Runtime.getRuntime().availableProcessors())) {
      JsonLinesWriter lines = new JsonLinesWriter(out, limit, workers);
      ParquetInput.forEach(
          selection,
          (source, file) -> {
            lines.add(file.read(Projection.whole(file, hiveFieldsOf(source)), RowFilter.all()));
            return !lines.isFull();
          });
      return lines.finish();
    } catch (IOException e) {
      throw JoistException.cannot("read the input", e);
    }
  }

  /**
   * Returns what the footer of each file says. No rows are read.
   *
   * @throws JoistException if a file is missing, is not Parquet, or has a damaged footer
   */
  public List<ParquetFileInfo> inspect() {
    List<ParquetFileInfo> files = new ArrayList<>();
    try {
      ParquetInput.forEach(selection, (source, file) -> files.add(FooterSummary.of(file)));
    } catch (IOException e) {
      throw JoistException.cannot("read the input", e);
    }
    return List.copyOf(files);
  }

  private static Map<String, String> hiveFieldsOf(Source source) {
    Map<String, String> fields = new LinkedHashMap<>();
    for (PathFields.Field field : PathFields.of(source).fields()) {
      if (field.value() != null) {
        fields.put(field.name(), field.value());
      }
    }
    return fields;
  }
}
