package dev.joist.converter.internal.files;

import dev.joist.converter.reader.ParquetReader;
import dev.joist.core.source.KnownArchives;
import dev.joist.core.source.Selection;
import dev.joist.core.source.Source;
import dev.joist.core.storage.ScratchFile;
import dev.joist.core.storage.StorageException;
import dev.joist.core.text.Option;
import dev.joist.inference.JoistException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.regex.Pattern;

/** Finds and opens the Parquet files that a user named. */
public final class ParquetInput {
  private static final Pattern TABLE_METADATA =
      Pattern.compile("(?s)(.*/)?metadata/[^/]+\\.metadata\\.json(\\.gz)?");

  /** Receives one file, which it can read only during the call. Returns whether to go on. */
  public interface Taker {
    boolean take(Source source, ParquetReader file) throws IOException;
  }

  private ParquetInput() {}

  public static void forEach(Selection named, Taker taker) throws IOException {
    // Hive and Trino give their files no extension, so a directory's files are not chosen by name.
    List<String> includes = named.includes().isEmpty() ? List.of("*") : named.includes();
    List<Source> sources =
        new Selection(named.items(), named.storage(), includes, named.excludes(), named.syntax())
            .findIn(named.storage(), Selection.Expected.SOME, KnownArchives.NONE)
            .all();
    checkIsNoTable(sources);
    try {
      for (Source source : sources) {
        if (!take(source, taker)) {
          return;
        }
      }
    } finally {
      for (Source source : sources) {
        source.release();
      }
    }
  }

  private static boolean take(Source source, Taker taker) throws IOException {
    try {
      if (source instanceof Source.OfFile file && source.size() >= 0) {
        boolean goesOn = taker.take(source, ParquetReader.open(file.entry().path(), source.size()));
        if (source.hasChanged()) {
          throw StorageException.changed(source.name());
        }
        return goesOn;
      }
      // Parquet is read from its end, so a stream or a member of an archive is copied first.
      try (ScratchFile copy = ScratchFile.temporary();
          InputStream in = source.open()) {
        in.transferTo(copy);
        return taker.take(
            source,
            ParquetReader.open(source.name(), copy::read, copy.size(), /* isRemote= */ false));
      }
    } catch (IOException e) {
      throw StorageException.cannot("read " + source.name(), e);
    }
  }

  /** Refuses an Iceberg table's directory, whose files also hold replaced and deleted rows. */
  private static void checkIsNoTable(List<Source> sources) {
    for (Source source : sources) {
      if (TABLE_METADATA.matcher(source.below()).matches()) {
        throw new JoistException(
            source.name()
                + " belongs to an Iceberg table, whose files also hold replaced and deleted rows; "
                + Option.either(
                    "print the table with joist cat --warehouse DIRECTORY --table NAME",
                    "print the table with IcebergTable.cat")
                + ", or name single files");
      }
    }
  }
}
