package dev.joist.core.chunk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.joist.core.codec.DamagedException;
import dev.joist.core.codec.Decompressed;
import dev.joist.core.source.FileNames;
import dev.joist.core.source.Source;
import dev.joist.core.storage.BlockInputStream;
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
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The text of one source as UTF-8 with no byte order mark, however it is stored. A failure to read
 * is thrown; damage in what was read ends the text early and is kept as a cause.
 */
final class TextStream implements AutoCloseable {
  /** The JDK reads through a native buffer; at this size its second copy comes from the cache. */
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

  /** What a tar archive has near the middle of its first header. */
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

  /** The offset in the source of the next byte of the text, as long as that is stored as it is. */
  private long offset;

  /** Takes a source, and its stream if that is open already. */
  TextStream(Source source, @Nullable InputStream opened) {
    this.source = source;
    stored = new Stored(opened);
    decompressed = new Decompressed(stored);
    text = decompressed;
  }

  /** Reads until {@code end} or the end of the text, and returns the offset reached. */
  int fill(byte[] buffer, int start, int end) throws StorageException {
    int at = start;
    try {
      if (text == decompressed) {
        decode();
      }
      while (at < end && !ended) {
        int count = text.read(buffer, at, Math.min(READ_BYTES, end - at));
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

  /** Returns whether it is a file's own bytes, which can be read at any offset. */
  boolean isSeekable() {
    return stored.in instanceof Seekable
        && !decompressed.wasCompressed()
        && source.textStart() == 0
        && charset.equals(UTF_8);
  }

  long offset() {
    return offset;
  }

  /** Returns how many bytes of a text that can seek lie after an offset. */
  long lengthAfter(long start) {
    return stored.size - start;
  }

  /** Fills the start of an array from a text that can seek. Any thread may call this. */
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

  /** Returns why the text ended before the source did. */
  Optional<String> damage() {
    return Optional.ofNullable(damage);
  }

  /** Returns how many bytes were read, as stored. */
  long position() {
    return stored.position;
  }

  @Override
  public void close() throws StorageException {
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
    byte[] head = peek(HEAD_BYTES);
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
    // Browsers undo compression and keep the name, so the name alone proves nothing.
    if (!decompressed.wasCompressed()
        && !source.isKnownToBeLines()
        && FileNames.isCompressed(source.name())
        && !startsLikeJson(peek(Integer.BYTES))) {
      stop("the file is named as compressed, but is empty or damaged at its start");
    }
  }

  /** A reject could not hold the bytes of a unit that did not decode, so reading ends there. */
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

  private byte[] peek(int length) throws IOException {
    PushbackInputStream restored = new PushbackInputStream(text, length);
    text = restored;
    byte[] head = restored.readNBytes(length);
    restored.unread(head);
    return head;
  }

  private void stop(String cause) {
    damage = cause;
    ended = true;
  }

  private StorageException unreadable(IOException cause) {
    return StorageException.cannot("read " + source.name(), cause);
  }

  /** A unit that does not decode becomes a NUL, which JSON takes nowhere. */
  private static InputStream asUtf8(InputStream in, Charset charset) throws IOException {
    CharsetDecoder decoder =
        charset.newDecoder().onMalformedInput(CodingErrorAction.REPLACE).replaceWith("\0");
    return ReaderInputStream.builder()
        .setReader(new InputStreamReader(in, decoder))
        .setCharset(UTF_8)
        .get();
  }

  /** Opens the source when it is first read, and counts its bytes. */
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
