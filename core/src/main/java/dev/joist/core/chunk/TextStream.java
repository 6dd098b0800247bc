package dev.joist.core.chunk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.source.FileNames;
import dev.joist.core.source.Source;
import dev.joist.core.storage.BlockStream;
import dev.joist.core.storage.StorageException;
import dev.joist.shaded.org.apache.commons.io.ByteOrderMark;
import dev.joist.shaded.org.apache.commons.io.input.BOMInputStream;
import dev.joist.shaded.org.apache.commons.io.input.ReaderInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The text of one source as UTF-8 with no byte order mark, however it is stored. A failure to read
 * is thrown; damage in what was read ends the text early and is kept as a cause.
 */
final class TextStream implements AutoCloseable {
  /** The JDK reads through a native buffer; at this size its second copy comes from the cache. */
  private static final int READ_BYTES = 1 << 17;

  private static final Map<Integer, String> OTHER_FORMATS =
      Map.of(0x504B0304, "a ZIP archive", 0xFD377A58, "compressed with xz", 0x50415231, "Parquet");

  private static final ByteOrderMark[] MARKS = {
    ByteOrderMark.UTF_32LE,
    ByteOrderMark.UTF_32BE,
    ByteOrderMark.UTF_8,
    ByteOrderMark.UTF_16LE,
    ByteOrderMark.UTF_16BE
  };

  private final Source source;
  private final Stored stored;
  private InputStream text;
  private Charset charset = UTF_8;
  private @Nullable Compression compression;
  private @Nullable String damage;
  private boolean ended;

  TextStream(Source source) throws StorageException {
    this.source = source;
    try {
      stored = new Stored(source.open());
    } catch (IOException e) {
      throw unreadable(e);
    }
    text = stored;
  }

  /** Reads until {@code end} or the end of the text, and returns the offset reached. */
  int fill(byte[] buffer, int start, int end) throws StorageException {
    int at = start;
    try {
      if (text == stored) {
        decode();
      }
      while (at < end && !ended) {
        int count = text.read(buffer, at, Math.min(READ_BYTES, end - at));
        ended = count < 0;
        at += Math.max(count, 0);
      }
    } catch (ZstdStream.WindowTooLarge e) {
      throw unreadable(e);
    } catch (IOException e) {
      String detail = e.getMessage() == null ? "it ends too early" : e.getMessage();
      stop("the " + compression + " data is damaged: " + detail);
    }
    // A decoder may have taken the failure for damage, or for the end.
    if (stored.failure != null) {
      throw stored.failure;
    }
    return charset.equals(UTF_8) ? at : stopAtUndecoded(buffer, start, at);
  }

  boolean ended() {
    return ended;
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
        throw changed();
      }
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private void decode() throws IOException {
    byte[] head = peek();
    compression = Compression.of(magic(head)).orElse(null);
    if (compression != null) {
      text = compression.open(text);
      head = peek();
    }
    String format =
        Compression.of(magic(head)).isPresent()
            ? "compressed twice"
            : OTHER_FORMATS.get(magic(head));
    if (format != null) {
      stop("the file is " + format + ", not JSON");
      return;
    }
    BOMInputStream marked =
        BOMInputStream.builder().setInputStream(text).setByteOrderMarks(MARKS).get();
    text = marked;
    charset = marked.hasBOM() ? Charset.forName(marked.getBOMCharsetName()) : UTF_8;
    if (!charset.equals(UTF_8)) {
      text = asUtf8(text, charset);
    }
    // Browsers undo compression and keep the name, so the name alone proves nothing.
    if (compression == null && FileNames.isCompressed(source.name()) && !startsLikeJson(peek())) {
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
    return new String(head, UTF_8).matches("(?s)[{\\[\\s]\\s*([{\\[\\]}\"'\\w].*)?");
  }

  private byte[] peek() throws IOException {
    byte[] head = text.readNBytes(Compression.MAGIC_LENGTH);
    PushbackInputStream restored = new PushbackInputStream(text, Compression.MAGIC_LENGTH);
    restored.unread(head);
    text = restored;
    return head;
  }

  private void stop(String cause) {
    damage = cause;
    ended = true;
  }

  private StorageException unreadable(IOException cause) {
    return StorageException.cannot("read " + source.name(), cause);
  }

  private StorageException changed() {
    return new StorageException(
        source.name() + " changed while it was being read; run again when it is complete");
  }

  private static int magic(byte[] head) {
    return ByteBuffer.wrap(Arrays.copyOf(head, Compression.MAGIC_LENGTH)).getInt();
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

  /** Counts the stored bytes, and keeps a failure to read them from passing for damage. */
  private final class Stored extends BlockStream {
    private final InputStream in;
    private final long size = source.size();
    private long position;
    private @Nullable StorageException failure;

    Stored(InputStream in) {
      this.in = in;
    }

    @Override
    public int read(byte[] into, int at, int length) throws StorageException {
      try {
        int count = in.read(into, at, length);
        position += Math.max(count, 0);
        if (count < 0 && position < size) {
          throw changed();
        }
        return count;
      } catch (IOException e) {
        failure = unreadable(e);
        throw failure;
      }
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
