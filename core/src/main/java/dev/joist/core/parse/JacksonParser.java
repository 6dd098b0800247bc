package dev.joist.core.parse;

import dev.joist.core.tape.Bytes;
import dev.joist.core.tape.Limits;
import dev.joist.core.tape.Slot;
import dev.joist.core.tape.Tape;
import dev.joist.core.tape.Utf8;
import dev.joist.shaded.tools.jackson.core.JacksonException;
import dev.joist.shaded.tools.jackson.core.JsonParser;
import dev.joist.shaded.tools.jackson.core.JsonToken;
import dev.joist.shaded.tools.jackson.core.ObjectReadContext;
import dev.joist.shaded.tools.jackson.core.StreamReadConstraints;
import dev.joist.shaded.tools.jackson.core.TokenStreamFactory;
import dev.joist.shaded.tools.jackson.core.exc.StreamConstraintsException;
import dev.joist.shaded.tools.jackson.core.json.JsonFactory;
import dev.joist.shaded.tools.jackson.core.json.JsonReadFeature;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Uses Jackson to parse one JSON value into a flat list of tokens (a {@link Tape}). This is the
 * fallback when the faster {@link ByteScanner} gives up, and its verdict on whether the input is
 * valid is final. Each instance is used once.
 */
final class JacksonParser {
  private static final JsonFactory STRICT = factory(false);
  private static final JsonFactory RELAXED = factory(true);
  private static final String AFTER_A_NUMBER = " \t\r\n\036,:[]{}\"'/#";

  private final Tape tape;
  private final byte[] in;
  private final int start;
  private final int limit;
  private final boolean more;
  private final boolean jsonLines;
  private final List<ParseError> duplicates = new ArrayList<>();
  private boolean ranOut;

  JacksonParser(Tape tape, int start, int limit, boolean more, boolean jsonLines) {
    this.tape = tape;
    this.jsonLines = jsonLines;
    this.start = start;
    in = tape.source();
    // If the value is a number, end Jackson's input right after it. Jackson sees the number as a
    // top-level value and requires white space next, but inside a list the next byte may be a
    // comma.
    this.limit = in[start] == '-' || Character.isDigit(in[start]) ? endOfNumber(limit) : limit;
    this.more = more && this.limit == limit;
  }

  Parsed parse(boolean relaxed) {
    ParseError error;
    int end;
    try (JsonParser parser = open(relaxed)) {
      value(parser, parser.nextToken(), tape.slots().record());
      end = offset(parser.currentLocation().getByteOffset());
      error = end - start > Limits.RECORD_BYTES ? ParseError.recordTooLong(start) : null;
    } catch (Refusal refusal) {
      error = refusal.error;
      end = error.offset();
    } catch (StreamConstraintsException e) {
      error = SyntaxErrors.tooLong(e, start);
      end = start;
    } catch (JacksonException e) {
      error = describe(e, relaxed);
      end = Math.min(limit, error.offset() + 1);
    }
    if (more && (ranOut || (error != null && end + Bytes.PADDING > limit))) {
      return new Parsed.Unfinished();
    }
    // Check the UTF-8 here, because Jackson accepts some invalid sequences, and reports others a
    // few bytes too late.
    int invalid = Utf8.firstInvalid(in, start, end);
    if (invalid >= 0) {
      error = SyntaxErrors.invalidUtf8(invalid);
    } else if (relaxed && error == null) {
      // Relaxed syntax allows unescaped control characters in strings, but reject NUL anyway. NUL
      // bytes are left by a program that crashed while writing the file, and are not real data.
      error = ParseError.nulIn(in, start, end).orElse(null);
    }
    return error == null ? new Parsed.Whole(end, false, duplicates) : new Parsed.Broken(error);
  }

  private void value(JsonParser parser, @Nullable JsonToken token, Slot slot) {
    int at = offset(parser.currentTokenLocation().getByteOffset());
    if (token == null) {
      throw new Refusal(ParseError.malformed(start, "a value is missing"));
    }
    switch (token) {
      case START_OBJECT -> object(parser, slot, at);
      case START_ARRAY -> list(parser, slot, at);
      case VALUE_STRING -> tape.addCopy(Tape.STRING, slot, at, wellFormed(parser.getString(), at));
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number(parser, slot, at);
      case VALUE_TRUE -> tape.add(Tape.TRUE, slot, at, 0);
      case VALUE_FALSE -> tape.add(Tape.FALSE, slot, at, 0);
      case VALUE_NULL -> tape.add(Tape.NULL, slot, at, 0);
      case END_OBJECT, END_ARRAY, PROPERTY_NAME, VALUE_EMBEDDED_OBJECT, NOT_AVAILABLE ->
          throw new Refusal(ParseError.malformed(at, "a value is missing"));
    }
  }

  private void object(JsonParser parser, Slot slot, int at) {
    checkLimit(slot.admitsObject(), at, SyntaxErrors.TOO_DEEP);
    tape.open(Tape.OBJECT, slot, at);
    slot.startObject();
    while (parser.nextToken() == JsonToken.PROPERTY_NAME) {
      int keyAt = offset(parser.currentTokenLocation().getByteOffset());
      Slot member = tape.slots().member(slot, wellFormed(parser.currentName(), keyAt));
      checkLimit(member.keyLength() <= Limits.KEY_BYTES, keyAt, SyntaxErrors.LONG_KEY);
      if (!slot.claim(member)) {
        duplicates.add(ParseError.duplicateKey(member, keyAt));
      }
      value(parser, parser.nextToken(), member);
    }
    tape.close(slot);
  }

  private void list(JsonParser parser, Slot slot, int at) {
    checkLimit(slot.admitsList(), at, SyntaxErrors.TOO_DEEP);
    tape.open(Tape.LIST, slot, at);
    for (JsonToken next = parser.nextToken();
        next != JsonToken.END_ARRAY;
        next = parser.nextToken()) {
      value(parser, next, tape.slots().element(slot));
    }
    tape.close(slot);
  }

  private void number(JsonParser parser, Slot slot, int at) {
    String text = parser.getString();
    checkLimit(text.length() <= Limits.NUMBER_LENGTH, at, SyntaxErrors.LONG_NUMBER);
    if (parser.currentToken() == JsonToken.VALUE_NUMBER_INT
        && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER
        && !text.equals("-0")) {
      tape.add(Tape.INTEGER, slot, at, parser.getLongValue());
    } else {
      tape.addCopy(Tape.NUMBER, slot, at, text);
    }
  }

  private static String wellFormed(String text, int at) {
    for (int i = 0; i < text.length(); ) {
      int codePoint = text.codePointAt(i);
      if (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE) {
        throw new Refusal(SyntaxErrors.loneSurrogate(at));
      }
      i += Character.charCount(codePoint);
    }
    return text;
  }

  private static void checkLimit(boolean within, int at, String cause) {
    if (!within) {
      throw new Refusal(ParseError.of(ParseError.Sort.LIMIT, at, cause));
    }
  }

  private ParseError describe(JacksonException error, boolean relaxed) {
    int at = offsetOf(error);
    return !relaxed && SyntaxErrors.mayBeRelaxed(error) && relaxedSyntaxGetsPast(at)
        ? SyntaxErrors.relaxed(error, in, at)
        : SyntaxErrors.describe(error, at);
  }

  private boolean relaxedSyntaxGetsPast(int at) {
    try (JsonParser parser = open(true)) {
      // Parse again with relaxed syntax, until a token ends past `at`, where strict parsing failed.
      // Getting that far shows that relaxed syntax accepts the text at `at`.
      while (parser.nextToken() != null && offset(parser.currentLocation().getByteOffset()) <= at) {
        if (parser.streamReadContext().inRoot()) {
          break;
        }
      }
      return true;
    } catch (JacksonException later) {
      return offsetOf(later) > at;
    }
  }

  private int offsetOf(JacksonException error) {
    return error.getLocation() == null ? start : offset(error.getLocation().getByteOffset());
  }

  private int offset(long fromStart) {
    return (int) Math.max(start, Math.min(limit, start + fromStart));
  }

  private int endOfNumber(int limit) {
    int end = start;
    while (end < limit && AFTER_A_NUMBER.indexOf(in[end]) < 0) {
      end++;
    }
    return end;
  }

  private JsonParser open(boolean relaxed) {
    return (relaxed ? RELAXED : STRICT)
        .createParser(ObjectReadContext.empty(), new JacksonInput(relaxed && jsonLines));
  }

  private static JsonFactory factory(boolean relaxed) {
    // Give Jackson looser limits than Joist's own, which this class checks after each token is
    // read. Jackson's limits only keep it from buffering a huge key or number before that check.
    StreamReadConstraints constraints =
        StreamReadConstraints.builder()
            .maxStringLength(Integer.MAX_VALUE)
            .maxNameLength(4 * Limits.KEY_BYTES)
            .maxNumberLength(4 * Limits.NUMBER_LENGTH)
            .build();
    return JsonFactory.builder()
        .streamReadConstraints(constraints)
        .disable(TokenStreamFactory.Feature.CHARSET_DETECTION)
        .disable(TokenStreamFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
        .configure(JsonReadFeature.ALLOW_SINGLE_QUOTES, relaxed)
        .configure(JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES, relaxed)
        .configure(JsonReadFeature.ALLOW_JAVA_COMMENTS, relaxed)
        .configure(JsonReadFeature.ALLOW_YAML_COMMENTS, relaxed)
        .configure(JsonReadFeature.ALLOW_TRAILING_COMMA, relaxed)
        .configure(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, relaxed)
        .configure(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS, relaxed)
        .build();
  }

  /**
   * The stream that Jackson reads. It sets {@code ranOut} if Jackson asks for bytes past {@code
   * limit}, where the available input ends.
   */
  private final class JacksonInput extends InputStream {
    private final @Nullable LineTracker lines;
    private int at = start;

    JacksonInput(boolean stopsAtUnclosedLine) {
      lines = stopsAtUnclosedLine ? new LineTracker() : null;
    }

    @Override
    public int read() {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int offset, int length) {
      int end = at + Math.min(length, limit - at);
      int count = (lines == null ? end : lines.advance(in, at, end)) - at;
      if (count == 0) {
        ranOut |= at == limit;
        return -1;
      }
      System.arraycopy(in, at, into, offset, count);
      at += count;
      return count;
    }
  }

  /**
   * Aborts parsing at an error that Jackson itself does not check for, such as a lone surrogate or
   * one of Joist's limits.
   */
  private static final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient ParseError error;

    Refusal(ParseError error) {
      super(null, null, false, false);
      this.error = error;
    }
  }
}
