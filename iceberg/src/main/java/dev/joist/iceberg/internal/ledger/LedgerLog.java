package dev.joist.iceberg.internal.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.codec.DamagedException;
import dev.joist.core.codec.Decompressed;
import dev.joist.core.storage.ScratchFile;
import dev.joist.iceberg.internal.catalog.StorageIO;
import dev.joist.shaded.org.apache.commons.io.input.BoundedInputStream;
import dev.joist.shaded.org.apache.commons.io.input.CloseShieldInputStream;
import dev.joist.shaded.tools.jackson.core.JacksonException;
import dev.joist.shaded.tools.jackson.core.JsonGenerator;
import dev.joist.shaded.tools.jackson.core.JsonParser;
import dev.joist.shaded.tools.jackson.core.ObjectReadContext;
import dev.joist.shaded.tools.jackson.core.ObjectWriteContext;
import dev.joist.shaded.tools.jackson.core.exc.JacksonIOException;
import dev.joist.shaded.tools.jackson.core.json.JsonFactory;
import dev.joist.shaded.tools.jackson.core.json.JsonWriteFeature;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.file.NoSuchFileException;
import java.time.DateTimeException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * An append-only log of JSON lines, stored in a few gzip files. It holds a table's {@link Ledger},
 * the record of loaded files. Each append writes one new file. To keep the number of files
 * logarithmic in the log's size, an append also merges recent files into the new one. Going from
 * newest to oldest, it merges each file that is at most twice as large as the new file is so far.
 */
record LedgerLog(List<Segment> segments) {
  static final LedgerLog EMPTY = new LedgerLog(List.of());

  /**
   * Writes JSON with all non-ASCII characters escaped, so that even a file name with an unpaired
   * surrogate is preserved.
   */
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
          .rootValueSeparator("")
          .build();

  record Segment(String location, long bytes) {}

  /**
   * A callback that receives one line of the log: a flat JSON object whose values are given as
   * text.
   */
  interface Taker {
    void take(Line line) throws IOException;
  }

  record Line(Map<String, String> values) {
    boolean has(String key) {
      return values.containsKey(key);
    }

    String text(String key) {
      String value = values.get(key);
      if (value == null) {
        throw new IllegalArgumentException("a line lacks its " + key);
      }
      return value;
    }

    long number(String key) {
      return Long.parseLong(text(key));
    }
  }

  /**
   * Lines that are waiting to be appended to the log. They are collected in a temporary file, as
   * one gzip member.
   */
  static final class Addition implements Closeable {
    private final ScratchFile bytes = ScratchFile.temporary();
    private final GZIPOutputStream gzip = new GZIPOutputStream(bytes, Digest.BLOCK_BYTES);
    private final JsonGenerator lines =
        JSON.createGenerator(ObjectWriteContext.empty(), new OutputStreamWriter(gzip, UTF_8));

    Addition() throws IOException {}

    /** Adds one line: a JSON object built from alternating keys and values. */
    void add(Object... members) throws IOException {
      try {
        lines.writeStartObject();
        for (int i = 0; i < members.length; i += 2) {
          lines.writeName((String) members[i]);
          if (members[i + 1] instanceof String text) {
            lines.writeString(text);
          } else {
            lines.writeNumber(((Number) members[i + 1]).longValue());
          }
        }
        lines.writeEndObject().writeRaw('\n');
      } catch (JacksonIOException e) {
        throw e.getCause();
      }
    }

    /** Ends the gzip member, and returns its compressed size in bytes. */
    private long finish() throws IOException {
      lines.flush();
      gzip.finish();
      return bytes.size();
    }

    @Override
    public void close() throws IOException {
      lines.close();
    }
  }

  /**
   * Passes each line to a consumer, in order. Throws {@link DamagedLedger} if a file is missing or
   * damaged.
   */
  void read(StorageIO io, Taker taker) throws IOException {
    for (Segment segment : segments) {
      try (BoundedInputStream stored =
              BoundedInputStream.builder().setInputStream(io.path(segment.location).open(0)).get();
          JsonParser parser =
              JSON.createParser(
                  ObjectReadContext.empty(),
                  new Decompressed(CloseShieldInputStream.wrap(stored)))) {
        while (parser.nextToken() != null) {
          Map<String, String> values = new HashMap<>();
          for (String key = parser.nextName(); key != null; key = parser.nextName()) {
            parser.nextToken();
            values.put(key, parser.getString());
          }
          taker.take(new Line(values));
        }
        if (stored.getCount() != segment.bytes) {
          throw new DamagedLedger(segment.location + " does not have its size");
        }
      } catch (NoSuchFileException | FileNotFoundException e) {
        throw new DamagedLedger(segment.location + " is missing");
      } catch (JacksonException
          | IllegalArgumentException
          | DateTimeException
          | DamagedException e) {
        if (e.getCause() instanceof IOException failure
            && !(e instanceof DamagedException)
            && !(failure instanceof DamagedException)) {
          throw failure;
        }
        throw new DamagedLedger(segment.location + " is damaged");
      }
    }
  }

  /**
   * Returns this log with lines appended, writing at most one new file. Files are merged by copying
   * their bytes, since concatenated gzip files are a valid gzip file.
   *
   * @param isOwn tests whether a file lies in this table's directory. A log file in another table's
   *     directory is copied into the new file, since that table may delete it.
   */
  LedgerLog and(@Nullable Addition more, String location, Predicate<String> isOwn, StorageIO io)
      throws IOException {
    int own = (int) segments.stream().map(Segment::location).takeWhile(isOwn).count();
    if (more == null && own == segments.size()) {
      return this;
    }
    long bytes = more == null ? 0 : more.finish();
    int kept = segments.size();
    while (kept > own || (kept > 0 && segments.get(kept - 1).bytes <= 2 * bytes)) {
      bytes += segments.get(--kept).bytes;
    }
    try (OutputStream out = io.newOutputFile(location).create()) {
      for (Segment merged : segments.subList(kept, segments.size())) {
        try (InputStream in = io.newInputFile(merged.location).newStream()) {
          in.transferTo(out);
        }
      }
      if (more != null) {
        more.bytes.copyTo(out, 0, more.bytes.size());
      }
    }
    return new LedgerLog(
        Stream.concat(segments.stream().limit(kept), Stream.of(new Segment(location, bytes)))
            .toList());
  }
}
