package dev.joist.inference.scan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.chunk.Framer;
import dev.joist.core.parse.ParseError;
import dev.joist.core.source.Source;
import dev.joist.core.tape.Bytes;
import dev.joist.core.tape.JsonText;
import dev.joist.core.tape.Slot;
import dev.joist.core.tape.Tape;
import dev.joist.core.tape.Utf8;
import dev.joist.core.text.Option;
import dev.joist.inference.Type;
import dev.joist.inference.shape.TypeLabel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The fields that a file's Hive-style partition directories, such as {@code year=2026}, add to its
 * records.
 *
 * @param directories the names of those directories as they are spelled, each followed by a slash
 * @param fields the outermost first
 */
public record PathFields(String directories, List<Field> fields) {
  static final PathFields NONE = new PathFields("", List.of());

  private static final String NULL = "__HIVE_DEFAULT_PARTITION__";
  private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");
  private static final TypeLabel STRING = new TypeLabel(Type.Scalar.STRING);

  /**
   * The name and value of one {@code NAME=VALUE} directory. The value is null for Hive's default
   * partition.
   */
  public record Field(String name, @Nullable String value) {}

  public static PathFields of(Source source) {
    return of(source.below());
  }

  static PathFields of(String file) {
    StringBuilder directories = new StringBuilder();
    List<Field> fields = new ArrayList<>();
    String[] names = file.split("/", -1);
    for (int i = 0; i < names.length - 1; i++) {
      int equals = names[i].indexOf('=');
      if (equals > 0) {
        directories.append(names[i]).append('/');
        String value = names[i].substring(equals + 1);
        fields.add(
            new Field(
                unescape(names[i].substring(0, equals)),
                value.equals(NULL) ? null : unescape(value)));
      }
    }
    return new PathFields(directories.toString(), fields);
  }

  /**
   * Returns a listener that adds these fields to each record, and then passes the record to {@code
   * next}. A record is rejected if it already has one of the fields with another value, such as
   * {@code "year": 2025} under {@code year=2026}.
   */
  Framer.Listener before(Framer.Listener next, Tape tape) {
    if (fields.isEmpty()) {
      return next;
    }
    return new Framer.Listener() {
      @Override
      public void record(int token, int start, int end, boolean oneLine) {
        List<ParseError> errors = addTo(tape, token);
        if (errors.isEmpty()) {
          next.record(token, start, end, oneLine);
        } else {
          tape.truncate(token);
          next.reject(errors, start, end);
        }
      }

      @Override
      public void topLevel(int start, boolean list) {
        next.topLevel(start, list);
      }

      @Override
      public void leaveOut(List<String> keys) {
        next.leaveOut(keys);
      }

      @Override
      public void reject(List<ParseError> errors, int start, int end) {
        next.reject(errors, start, end);
      }

      @Override
      public void halt(ParseError error, int start) {
        next.halt(error, start);
      }
    };
  }

  /**
   * Adds these fields to the last record on the tape, except for fields that the record already
   * has. Returns an error for each field to which the record gives a different value.
   */
  private List<ParseError> addTo(Tape tape, int record) {
    List<ParseError> errors = new ArrayList<>();
    for (Field field : fields) {
      int own = tape.member(record, field.name);
      if (own < 0) {
        add(field, tape, record);
      } else if (!Objects.equals(
          field.value,
          tape.tag(own) == Tape.NULL
              ? null
              : tape.tag(own) == Tape.STRING ? tape.text(own) : JsonText.of(tape, own))) {
        errors.add(
            new ParseError(
                ParseError.Sort.DUPLICATE_KEY,
                tape.slot(own),
                tape.offset(own),
                "has one value in the name of a directory, and another in the record or a directory above",
                "rename the directory or the field, or leave out " + Option.PATH_FIELDS));
      }
    }
    return errors;
  }

  private static void add(Field field, Tape tape, int record) {
    Slot slot = tape.slots().member(tape.slots().record(), field.name);
    if (field.value == null) {
      tape.add(Tape.NULL, slot, tape.offset(record), 0);
    } else {
      tape.addCopy(Tape.STRING, slot, tape.offset(record), field.value);
    }
    tape.label(STRING);
    tape.extend(record);
  }

  /**
   * Decodes the {@code %XX} escapes in a directory name. Writers disagree on the encoding: Hive
   * treats each escape as one character, while others escape UTF-8 bytes. To support both, a run of
   * escapes is decoded as UTF-8 if it is valid UTF-8, and otherwise as Latin-1.
   */
  private static String unescape(String name) {
    return ESCAPES
        .matcher(name)
        .replaceAll(
            run -> {
              byte[] bytes = HexFormat.of().withPrefix("%").parseHex(run.group());
              boolean utf8 =
                  Utf8.firstInvalid(
                          Arrays.copyOf(bytes, bytes.length + Bytes.PADDING), 0, bytes.length)
                      < 0;
              return Matcher.quoteReplacement(new String(bytes, utf8 ? UTF_8 : ISO_8859_1));
            });
  }
}
