package dev.joist.core.codec;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import com.fulcrumgenomics.jlibdeflate.DecompressionResult;
import com.fulcrumgenomics.jlibdeflate.LibdeflateDecompressor;
import com.fulcrumgenomics.jlibdeflate.LibdeflateException;
import dev.joist.core.storage.BlockInputStream;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Bytes;
import dev.joist.shaded.org.apache.commons.io.FileUtils;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import dev.joist.shaded.org.apache.commons.io.input.CloseShieldInputStream;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Decompresses a gzip file in one call of libdeflate, which is twice as fast as zlib but cannot
 * stream. Whatever libdeflate does not take whole goes to zlib: a large text, several members, and
 * damage, of which zlib gives the cause and the text before it.
 */
final class SmallGzipFile extends BlockInputStream {
  /** Less in a small heap, which must have room for a long record as well. */
  private static final int MOST_TEXT_BYTES =
      (int) Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 64);

  private static final int MOST_STORED_BYTES = MOST_TEXT_BYTES / 4;

  /**
   * A gzip file has a header of 10 bytes and a trailer of 8, which ends with the length of the
   * text.
   */
  private static final int LEAST_STORED_BYTES = 18;

  /**
   * Buffers for the next files. They are held weakly, so that a loader does not keep them between
   * runs.
   */
  private static final Deque<Reference<Buffers>> SPARES = new ConcurrentLinkedDeque<>();

  private static final Pattern UNPACKED_LIBRARY = Pattern.compile("jlibdeflate-\\d+\\.\\w+");

  private static volatile boolean hasNativeCode = true;

  private final InputStream file;
  private final int size;
  private @Nullable Buffers buffers;
  private @Nullable InputStream text;

  /** How many bytes of the file are in the buffer; negative until it is read. */
  private int storedBytes = -1;

  private record Buffers(ByteSink stored, ByteSink text) {}

  SmallGzipFile(InputStream file, int size) {
    this.file = file;
    this.size = size;
    Reference<Buffers> spare = SPARES.pollFirst();
    buffers =
        requireNonNullElseGet(
            spare == null ? null : spare.get(), () -> new Buffers(new ByteSink(), new ByteSink()));
  }

  /**
   * Returns whether a gzip file of this size is small enough to be read whole. Only the size and
   * the heap decide: libdeflate takes a few odd streams that zlib refuses, and a verdict must not
   * depend on timing.
   */
  static boolean suits(long size) {
    return size >= LEAST_STORED_BYTES && size <= MOST_STORED_BYTES;
  }

  /** Reads the file, and returns how much memory it and its text will take. */
  long heapBytes() throws IOException {
    return (long) size + Math.max(0, textBytes(requireNonNull(buffers)));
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
      }
    }
  }

  /**
   * Returns the length of the text as the file's trailer gives it, or -1 if libdeflate is not to be
   * tried.
   */
  private int textBytes(Buffers room) throws IOException {
    if (storedBytes < 0) {
      // Asking for one more byte finds the end of the file, or that the file has grown.
      storedBytes = file.readNBytes(room.stored.reserve(size + 1), 0, size + 1);
    }
    int length = Bytes.int32(room.stored.array(), size - Integer.BYTES);
    return hasNativeCode && storedBytes == size && length >= 0 && length <= MOST_TEXT_BYTES
        ? length
        : -1;
  }

  private InputStream decompress(Buffers room) throws IOException {
    int length = textBytes(room);
    byte[] stored = room.stored.array();
    if (length >= 0 && inflate(stored, room.text.reserve(length), length)) {
      return new ByteArrayInputStream(room.text.array(), 0, length);
    }
    return Compression.GZIP.open(
        new SequenceInputStream(
            new ByteArrayInputStream(stored, 0, storedBytes), CloseShieldInputStream.wrap(file)));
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
    } catch (LinkageError cannotBeLoaded) {
      hasNativeCode = false;
      removeUnpackedLibrary(cannotBeLoaded);
      return false;
    }
  }

  /**
   * jlibdeflate deletes its copy of the native code only if that loads, which it does not where the
   * temporary directory lets no program run.
   */
  static void removeUnpackedLibrary(LinkageError failure) {
    Matcher name = UNPACKED_LIBRARY.matcher(String.valueOf(failure.getMessage()));
    if (name.find()) {
      FileUtils.deleteQuietly(new File(System.getProperty("java.io.tmpdir"), name.group()));
    }
  }
}
