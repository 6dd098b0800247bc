package dev.joist.core.chunk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.joist.core.codec.DamagedException;
import dev.joist.core.codec.Decompressed;
import dev.joist.core.source.FileNames;
import dev.joist.core.source.Source;
import dev.joist.core.storage.BlockInputStream;
import dev.joist.core.storage.PeekedStream;
import dev.joist.core.storage.Seekable;
import dev.joist.core.storage.StorageException;
import dev.joist.shaded.org.apache.commons.io.ByteOrderMark;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import dev.joist.shaded.org.apache.commons.io.input.BOMInputStream;
import dev.joist.shaded.org.apache.commons.io.input.ReaderInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads one source (a file, archive member or stream) as UTF-8 with no byte order mark, whatever
 * its compression and encoding. An I/O failure throws an exception. Damaged data, such as a
 * truncated gzip file, does not throw: the text ends early, and {@link #damage} gives the cause.
 */
final class TextStream implements AutoCloseable {
  /**
   * The most bytes to read in one call, 128 KiB. The JDK reads into a temporary native buffer and
   * then copies to the Java array. At this size the native buffer stays in the CPU cache.
   */
  private static final int READ_BYTES = 1 << 17;

  private static final String BY_NAME =
      ", which is read only from a file of its own whose name ends in ";
  private static final Map<Integer, String> OTHER_FORMATS =
      Map.of(
          0x504B0304,
          "a ZIP archive" + BY_NAME + ".zip",
          0x02214C18,
          "in lz4's legacy format, not in its frame format",
          0x50415231,
          "Parquet, not JSON");

  /** Matches the "ustar" magic at offset 257 of a tar archive's first header. */
  private static final Pattern TAR = Pattern.compile("(?s).{256}\0ustar");

  private static final int HEAD_BYTES = 262;

  private static final ByteOrderMark[] MARKS = {
    ByteOrderMark.UTF_32LE,
    ByteOrderMark.UTF_32BE,
    ByteOrderMark.UTF_8,
    ByteOrderMark.UTF_16LE,
    ByteOrderMark.UTF_16BE
  };

  private final Source source;
  private final Stored stored;
  private final Decompressed decompressed;
  private InputStream text;
  private Charset charset = UTF_8;

  private @Nullable String damage;
  private boolean ended;
  private Runnable freeDecoderRoom = () -> {};

  /**
   * The offset in the source of the next byte to read. It is meaningful only for uncompressed
   * UTF-8.
   */
  private long offset;

  /**
   * Creates a reader of a source's text. {@code opened} is the source's stream if that is already
   * open, or null to open it on the first read.
   */
  TextStream(Source source, @Nullable InputStream opened) {
    this.source = source;
    stored = new Stored(opened);
    decompressed = new Decompressed(stored, source.isIndependent() ? source.size() : -1);
    text = decompressed;
  }

  /**
   * Takes a permit for each byte of heap that decompressing needs, until this stream is closed.
   * Returns false if there are too few. Call this before the first {@link #fill}, or not at all.
   */
  boolean reserveDecoder(Semaphore room) throws StorageException {
    try {
      int bytes = (int) Math.min(Integer.MAX_VALUE, decompressed.prepareDecoder());
      if (bytes == Integer.MAX_VALUE || !room.tryAcquire(bytes)) {
        return false;
      }
      freeDecoderRoom = () -> room.release(bytes);
      return true;
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  /**
   * Fills the buffer from {@code start} up to {@code end}, or until the text ends, and returns the
   * buffer offset reached.
   */
  int fill(byte[] buffer, int start, int end) throws StorageException {
    int at = start;
    try {
      if (text == decompressed) {
        decode();
      }
      while (at < end && !ended) {
        int count = text.read(buffer, at, isSeekable() ? end - at : Math.min(READ_BYTES, end - at));
        ended = count < 0;
        at += Math.max(count, 0);
        offset += Math.max(count, 0);
      }
    } catch (DamagedException e) {
      stop(String.valueOf(e.getMessage()));
    } catch (IOException e) {
      throw unreadable(e);
    }
    return charset.equals(UTF_8) ? at : stopAtUndecoded(buffer, start, at);
  }

  boolean ended() {
    return ended;
  }

  /**
   * Returns whether the text is the file's own bytes, with no compression or other encoding, and
   * can be read at any offset.
   */
  boolean isSeekable() {
    return stored.in instanceof Seekable
        && !decompressed.wasCompressed()
        && source.textStart() == 0
        && charset.equals(UTF_8);
  }

  long offset() {
    return offset;
  }

  /**
   * Returns how many bytes of the file lie after this offset. The text must be {@linkplain
   * #isSeekable seekable}.
   */
  long lengthAfter(long start) {
    return stored.size - start;
  }

  /**
   * Reads {@code length} bytes at the file offset {@code start} into the beginning of the array.
   * The text must be {@linkplain #isSeekable seekable}. Any thread may call this.
   */
  void readAt(long start, byte[] into, int length) throws StorageException {
    try {
      ((Seekable) requireNonNull(stored.in)).readFully(start, into, length);
    } catch (EOFException e) {
      throw StorageException.changed(source.name());
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  void seek(long start) {
    ((Seekable) requireNonNull(stored.in)).seek(start);
    text = stored;
    stored.position = start;
    offset = start;
  }

  /**
   * Returns why the text ended early, such as corrupt compressed data, or empty if no damage was
   * found.
   */
  Optional<String> damage() {
    return Optional.ofNullable(damage);
  }

  /** Returns how many bytes of the source have been read, counted before decompression. */
  long position() {
    return stored.position;
  }

  @Override
  public void close() throws StorageException {
    freeDecoderRoom.run();
    try {
      text.close();
      if (source.hasChanged()) {
        throw StorageException.changed(source.name());
      }
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private void decode() throws IOException {
    text = source.watch(decompressed);
    text.skipNBytes(source.textStart());
    PeekedStream peeked = new PeekedStream(text, HEAD_BYTES);
    text = peeked;
    byte[] head = peeked.head();
    String format =
        head.length == HEAD_BYTES
                && head[HEAD_BYTES - 1] == 'r'
                && TAR.matcher(new String(head, ISO_8859_1)).matches()
            ? "a tar archive" + BY_NAME + ".tar, .tar.gz or the like"
            : OTHER_FORMATS.get(Decompressed.magic(head));
    if (format != null) {
      stop("the file is " + format);
      return;
    }
    BOMInputStream marked =
        BOMInputStream.builder().setInputStream(text).setByteOrderMarks(MARKS).get();
    text = marked;
    offset = marked.hasBOM() ? marked.getBOM().length() : 0;
    charset = marked.hasBOM() ? Charset.forName(marked.getBOMCharsetName()) : UTF_8;
    if (!charset.equals(UTF_8)) {
      text = asUtf8(text, charset);
    }
    // A file that is named like .gz but is not compressed may be damaged. Accept it if it starts
    // like JSON, because browsers sometimes decompress a download without renaming it.
    if (!decompressed.wasCompressed()
        && !source.isKnownToBeLines()
        && FileNames.isCompressed(source.name())) {
      PeekedStream decoded = new PeekedStream(text, Integer.BYTES);
      text = decoded;
      if (!startsLikeJson(decoded.head())) {
        stop("the file is named as compressed, but is empty or damaged at its start");
      }
    }
  }

  /**
   * Ends the text at the first invalid UTF-16 or UTF-32 character, and returns the offset reached.
   * {@link #asUtf8} has replaced each such character with a NUL, so this method looks for a NUL.
   * Joist normally rejects a bad record, saves its original bytes, and continues. Here the
   * conversion has lost the original bytes, so reading stops instead.
   */
  private int stopAtUndecoded(byte[] buffer, int start, int end) {
    for (int at = start; at < end; at++) {
      if (buffer[at] == 0) {
        stop("the text has a NUL, or is not valid " + charset);
        return at;
      }
    }
    return end;
  }

  private static boolean startsLikeJson(byte[] head) {
    return new String(head, UTF_8).matches("(?s)[{\\[\\s\\x1E][\\s\\x1E]*([{\\[\\]}\"'\\w].*)?");
  }

  private void stop(String cause) {
    damage = cause;
    ended = true;
  }

  private StorageException unreadable(IOException cause) {
    return StorageException.cannot("read " + source.name(), cause);
  }

  /**
   * Converts a stream to UTF-8. A code unit that does not decode becomes a NUL, which is never
   * valid in JSON.
   */
  private static InputStream asUtf8(InputStream in, Charset charset) throws IOException {
    CharsetDecoder decoder =
        charset.newDecoder().onMalformedInput(CodingErrorAction.REPLACE).replaceWith("\0");
    return ReaderInputStream.builder()
        .setReader(new InputStreamReader(in, decoder))
        .setCharset(UTF_8)
        .get();
  }

  /**
   * A stream of the source's bytes before decompression. It opens the source on the first read, and
   * counts the bytes read.
   */
  private final class Stored extends BlockInputStream {
    private final long size = source.size();
    private @Nullable InputStream in;
    private long position;

    Stored(@Nullable InputStream in) {
      this.in = in;
    }

    @Override
    public int read(byte[] into, int at, int length) throws IOException {
      in = in != null ? in : source.open();
      int count = in.read(into, at, length);
      position += Math.max(count, 0);
      if (count < 0 && position < size) {
        throw StorageException.changed(source.name());
      }
      return count;
    }

    @Override
    public void close() throws IOException {
      IOUtils.close(in);
    }
  }
}
