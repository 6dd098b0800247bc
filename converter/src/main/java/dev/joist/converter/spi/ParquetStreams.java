package dev.joist.converter.spi;

import dev.joist.converter.Codec;
import dev.joist.converter.internal.file.ParquetFile;
import dev.joist.converter.internal.job.RowGroupWriter;
import dev.joist.converter.internal.job.Slice;
import dev.joist.inference.Type;
import dev.joist.inference.spi.scan.ScannedChunk;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;

/** Writes Parquet under a schema that is already known, on the calling thread. */
public final class ParquetStreams {
  private ParquetStreams() {}

  /**
   * Writes one file of all the records of some chunks, and returns their number. The stream stays
   * open.
   */
  public static long write(
      Iterator<ScannedChunk> chunks, Type.Struct schema, Codec codec, OutputStream out)
      throws IOException {
    RowGroupWriter writer = RowGroupWriter.onThisThread(codec, new ParquetFile(out, codec));
    long rows = 0;
    while (chunks.hasNext()) {
      Slice slice = Slice.of(chunks.next());
      rows += slice.rows();
      writer.add(slice, schema);
    }
    writer.finishFile(schema);
    return rows;
  }
}
