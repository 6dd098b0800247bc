package dev.joist.converter.internal.file;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.joist.converter.Codec;
import dev.joist.converter.internal.page.ChunkSummary;
import dev.joist.converter.internal.page.EncodedChunk;
import dev.joist.inference.Type;
import dev.joist.inference.spi.file.FileRange;
import dev.joist.inference.spi.scan.Workers;
import dev.joist.inference.spi.tape.ByteSink;
import dev.joist.shaded.org.apache.parquet.format.Util;
import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** A Parquet file being written. One thread at a time may add to it. */
public final class ParquetFile {
  private static final byte[] MAGIC = "PAR1".getBytes(US_ASCII);

  /** The disk gets this much at a time while the run goes on, so the last sync has little to do. */
  private static final long SYNC_BYTES = 32 << 20;

  private final @Nullable FileChannel channel;
  private final OutputStream out;
  private final Codec codec;
  private long size;
  private long synced;
  private Future<?> sync = CompletableFuture.completedFuture(null);

  /** Starts a file in an empty channel that is open for reading too. */
  public ParquetFile(FileChannel channel, Codec codec) throws IOException {
    this(channel, Channels.newOutputStream(channel), codec);
  }

  /** Starts a file in a stream, which it leaves open. Nothing can be read back from such a file. */
  public ParquetFile(OutputStream stream, Codec codec) throws IOException {
    this(null, stream, codec);
  }

  private ParquetFile(@Nullable FileChannel channel, OutputStream stream, Codec codec)
      throws IOException {
    this.channel = channel;
    this.codec = codec;
    out = new BufferedOutputStream(stream, 1 << 16);
    out.write(MAGIC);
    size = MAGIC.length;
  }

  public StoredChunk add(EncodedChunk chunk) throws IOException {
    chunk.drainTo(out);
    return added(chunk.summary());
  }

  /** Adds a chunk of another file, which has been {@linkplain #flush flushed}. */
  public StoredChunk copy(ParquetFile from, StoredChunk chunk) throws IOException {
    flush();
    long end = chunk.offset() + chunk.summary().storedBytes();
    for (long at = chunk.offset(); at < end; ) {
      long count = requireNonNull(from.channel).transferTo(at, end - at, channel);
      if (count == 0) {
        throw new EOFException("a temporary file was cut short");
      }
      at += count;
    }
    return added(chunk.summary());
  }

  /** Returns the data pages of a chunk that has been {@linkplain #flush flushed}. */
  public InputStream dataPages(StoredChunk chunk) {
    ChunkSummary summary = chunk.summary();
    return new FileRange(
        requireNonNull(channel),
        chunk.offset() + summary.dictionaryBytes(),
        chunk.offset() + summary.storedBytes());
  }

  public void flush() throws IOException {
    out.flush();
  }

  /** Ends the file. Every row group that has rows must have every column of the schema. */
  public void finish(Type.Struct schema, List<RowGroup> groups) throws IOException {
    ByteSink footer = new ByteSink();
    Util.writeFileMetaData(Footer.of(schema, codec, groups), footer);
    footer.writeInt32(footer.size());
    footer.write(MAGIC);
    out.write(footer.array(), 0, footer.size());
    flush();
    Workers.awaitIo(sync);
  }

  private StoredChunk added(ChunkSummary summary) throws IOException {
    StoredChunk stored = new StoredChunk(size, summary);
    size += summary.storedBytes();
    if (channel != null && size - synced >= SYNC_BYTES && sync.isDone()) {
      // The system reports a failed write to one sync only, so none may go unheard.
      Workers.awaitIo(sync);
      synced = size;
      sync = syncInBackground(channel);
    }
    return stored;
  }

  private static Future<?> syncInBackground(FileChannel channel) {
    FutureTask<FileChannel> task =
        new FutureTask<>(
            () -> {
              channel.force(false);
              return channel;
            });
    Thread thread = new Thread(task, "joist-sync");
    thread.setDaemon(true);
    thread.start();
    return task;
  }
}
