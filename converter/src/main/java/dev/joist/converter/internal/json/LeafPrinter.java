package dev.joist.converter.internal.json;

import dev.joist.converter.column.LeafType.Logical;
import dev.joist.converter.column.LeafValue;
import dev.joist.converter.internal.decode.UnreadableParquet;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Bytes;
import dev.joist.core.tape.JsonText;
import dev.joist.core.tape.Utf8;
import dev.joist.shaded.tools.jackson.core.JacksonException;
import dev.joist.shaded.tools.jackson.core.JsonParser;
import dev.joist.shaded.tools.jackson.core.ObjectReadContext;
import dev.joist.shaded.tools.jackson.core.StreamReadConstraints;
import dev.joist.shaded.tools.jackson.core.json.JsonFactory;
import dev.joist.shaded.tools.jackson.core.json.JsonReadFeature;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.UUID;

/** Prints single values as JSON. Only one thread may use an instance. */
final class LeafPrinter {
  private static final long LOW_BITS = ~Bytes.HIGH_BITS;

  /** Enough bytes for over 2,000 digits. A decimal of megabytes would take minutes to print. */
  private static final int LONGEST_DECIMAL = 1 << 10;

  /** Accepts all that Joist stores in a json column, which includes NaN under relaxed syntax. */
  private static final class Json {
    static final JsonFactory FACTORY =
        JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .streamReadConstraints(
                StreamReadConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private Json() {}
  }

  private final TimePrinter times = new TimePrinter();

  /** Appends a value. Returns false if it should be text, but is not valid UTF-8. */
  boolean print(LeafValue value, ByteSink out) {
    // The two most common types come first, so that the JIT can inline this method.
    if (value.type().is(Logical.STRING)) {
      return printString(value, out);
    }
    if (value.type().is(Logical.INTEGER)) {
      NumberPrinter.printInteger(value.integer(), out);
      return true;
    }
    return printAny(value, out);
  }

  private boolean printAny(LeafValue value, ByteSink out) {
    switch (value.type().logical()) {
      case STRING, INTEGER -> {
        return print(value, out);
      }
      case JSON -> {
        return printJson(value, out);
      }
      case BOOLEAN -> out.writeText(value.isTrue() ? "true" : "false");
      case UNSIGNED_INTEGER -> out.writeText(Long.toUnsignedString(value.integer()));
      case FLOATING_POINT -> NumberPrinter.printFloatingPoint(value, out);
      case DECIMAL -> {
        UnreadableParquet.check(
            value.length() <= LONGEST_DECIMAL, "a decimal has thousands of digits");
        out.writeText(new BigDecimal(value.digits(), value.type().scale()).toPlainString());
      }
      case DATE, TIME_OF_DAY, TIMESTAMP, LOCAL_TIMESTAMP, INTERVAL -> times.print(value, out);
      case UUID -> out.writeText("\"" + value.text() + "\"");
      case BINARY -> {
        out.write('"');
        out.write(Base64.getEncoder().encode(bytesOf(value)).array());
        out.write('"');
      }
    }
    return true;
  }

  /** Copies a string 8 bytes at a time, and stops only at bytes that are not plain ASCII. */
  private static boolean printString(LeafValue value, ByteSink out) {
    byte[] text = value.array();
    int at = value.start();
    int end = at + value.length();
    byte[] into = out.reserve(value.length() + 2);
    int to = out.size();
    into[to++] = '"';
    while (at < end) {
      long word = Bytes.word(text, at);
      Bytes.putWord(into, to, word);
      int plain = Math.min(end - at, Long.numberOfTrailingZeros(specialBytes(word)) >>> 3);
      at += plain;
      to += plain;
      if (plain < Long.BYTES && at < end) {
        int length = text[at] < 0 ? Utf8.sequenceLength(text, at) : 1;
        if (length == 0 || length > end - at) {
          return false;
        }
        if (length > 1) {
          Bytes.putInt32(into, to, Bytes.int32(text, at));
          to += length;
        } else {
          out.resize(to);
          out.write(JsonText.escape(text[at]));
          into = out.reserve(end - at);
          to = out.size();
        }
        at += length;
      }
    }
    into[to++] = '"';
    out.resize(to);
    return true;
  }

  /**
   * Sets the high bit of each byte that is a quote, a backslash, a control character or no ASCII.
   */
  private static long specialBytes(long word) {
    long low = word & LOW_BITS;
    long plain =
        (low + (0x80 - ' ') * Bytes.EACH_BYTE)
            & ((low ^ '"' * Bytes.EACH_BYTE) + LOW_BITS)
            & ((low ^ '\\' * Bytes.EACH_BYTE) + LOW_BITS);
    return (~plain | word) & Bytes.HIGH_BITS;
  }

  /**
   * Prints JSON text as the value that it is, on one line. Another program may have stored text
   * that is not JSON. That is printed as a string, so that it cannot break the line apart.
   */
  private static boolean printJson(LeafValue value, ByteSink out) {
    byte[] text = value.array();
    int end = value.start() + value.length();
    if (Utf8.firstInvalid(text, value.start(), end) >= 0 || !isOneValue(value)) {
      return printString(value, out);
    }
    for (int at = value.start(); at < end; at++) {
      // In valid JSON, a line break or a tab can only stand between tokens.
      if (text[at] < 0 || text[at] >= ' ') {
        out.write(text[at]);
      }
    }
    return true;
  }

  private static boolean isOneValue(LeafValue value) {
    try (JsonParser parser =
        Json.FACTORY.createParser(
            ObjectReadContext.empty(), value.array(), value.start(), value.length())) {
      return parser.nextToken() != null && parser.skipChildren().nextToken() == null;
    } catch (JacksonException notJson) {
      return false;
    }
  }

  private static ByteBuffer bytesOf(LeafValue value) {
    return ByteBuffer.wrap(value.array(), value.start(), value.length());
  }
}
