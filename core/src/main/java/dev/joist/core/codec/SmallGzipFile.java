package dev.joist.core.codec;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import com.fulcrumgenomics.jlibdeflate.DecompressionResult;
import com.fulcrumgenomics.jlibdeflate.LibdeflateDecompressor;
import com.fulcrumgenomics.jlibdeflate.LibdeflateException;
import dev.joist.core.storage.BlockInputStream;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Bytes;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import dev.joist.shaded.org.apache.commons.io.input.CloseShieldInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Decompresses a gzip file in one call of libdeflate, which is twice as fast as zlib but cannot
 * stream. Whatever libdeflate does not take whole goes to zlib: a large text, several members, and
 * damage, of which zlib gives the cause and the text before it.
 */
final class SmallGzipFile extends BlockInputStream {
  private static final int MOST_STORED_BYTES = 8 << 20;
  private static final int MOST_TEXT_BYTES = 32 << 20;

  /**
   * A gzip file has a header of 10 bytes and a trailer of 8, which ends with the length of the
   * text.
   */
  private static final int LEAST_STORED_BYTES = 18;

  /**
   * Keeps the files that are in memory at once, in all runs of this JVM, within an eighth of the
   * heap.
   */
  private static final Semaphore ROOM =
      new Semaphore(
          (int)
              Math.min(
                  Integer.MAX_VALUE,
                  Runtime.getRuntime().maxMemory() / 8 / (MOST_STORED_BYTES + MOST_TEXT_BYTES)));

  /**
   * Buffers for the next files. They are held weakly, so that a loader does not keep them between
   * runs.
   */
  private static final Deque<Reference<Buffers>> SPARES = new ConcurrentLinkedDeque<>();

  private static volatile boolean hasNativeCode = true;

  private final InputStream file;
  private final int size;
  private @Nullable Buffers buffers;
  private @Nullable InputStream text;

  private record Buffers(ByteSink stored, ByteSink text) {}

  private SmallGzipFile(InputStream file, int size) {
    this.file = file;
    this.size = size;
    Reference<Buffers> spare = SPARES.pollFirst();
    buffers =
        requireNonNullElseGet(
            spare == null ? null : spare.get(), () -> new Buffers(new ByteSink(), new ByteSink()));
  }

  /**
   * Returns the text of a gzip file of {@code size} bytes, or of any gzip stream if that is
   * negative.
   */
  static InputStream open(InputStream file, long size) throws IOException {
    boolean suits = hasNativeCode && size >= LEAST_STORED_BYTES && size <= MOST_STORED_BYTES;
    return suits && ROOM.tryAcquire()
        ? new SmallGzipFile(file, (int) size)
        : Compression.GZIP.open(file);
  }

  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    if (text == null) {
      text = decompress(requireNonNull(buffers));
    }
    return text.read(into, at, length);
  }

  @Override
  public void close() throws IOException {
    try (file) {
      IOUtils.close(text);
    } finally {
      if (buffers != null) {
        SPARES.addFirst(new WeakReference<>(buffers));
        buffers = null;
        ROOM.release();
      }
    }
  }

  private InputStream decompress(Buffers room) throws IOException {
    // Asking for one more byte finds the end of the file, or that the file has grown.
    byte[] stored = room.stored.reserve(size + 1);
    int count = file.readNBytes(stored, 0, size + 1);
    int textBytes = Bytes.int32(stored, size - Integer.BYTES);
    if (count == size
        && textBytes >= 0
        && textBytes <= MOST_TEXT_BYTES
        && inflate(stored, room.text.reserve(textBytes), textBytes)) {
      return new ByteArrayInputStream(room.text.array(), 0, textBytes);
    }
    return Compression.GZIP.open(
        new SequenceInputStream(
            new ByteArrayInputStream(stored, 0, count), CloseShieldInputStream.wrap(file)));
  }

  /**
   * Returns whether the file is one sound member. libdeflate checks its checksum and its length.
   */
  private boolean inflate(byte[] stored, byte[] into, int textBytes) {
    try (LibdeflateDecompressor inflater = new LibdeflateDecompressor()) {
      DecompressionResult result = inflater.gzipDecompressEx(stored, 0, size, into, 0, textBytes);
      return result.inputBytesConsumed() == size && result.outputBytesProduced() == textBytes;
    } catch (LibdeflateException damagedOrLonger) {
      return false;
    } catch (LinkageError noBuildForThisPlatform) {
      hasNativeCode = false;
      return false;
    }
  }
}
