package dev.joist.inference.scan;

import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.JsonText;
import dev.joist.core.tape.Utf8;
import dev.joist.core.text.Quoting;
import dev.joist.inference.shape.Sighting;
import java.util.Arrays;
import java.util.Base64;

/**
 * A record that broke a rule and was set aside: it goes to the rejects file instead of the output.
 *
 * @param where the start of the record
 * @param end the offset just after the record's text, in the buffer of input that holds it
 * @param fault the first rule violation for which the record was set aside
 */
record Reject(Sighting where, int end, Fault fault) {
  // The keys of a line that HeldRecords reads.
  static final String FILE = "file";
  static final String LINE = "line";
  static final String RULE = "rule";
  static final String DIRECTORIES = "directories";
  static final String RECORD = "record";
  static final String RECORD_BASE64 = "record_base64";

  /**
   * Appends this record's JSON line for the rejects file. {@code text} is the chunk of input that
   * holds the record.
   */
  void writeTo(ByteSink lines, byte[] text, RecordSource source) {
    lines.writeText("{" + member(FILE, source.file()) + ",\"" + LINE + "\":" + source.line());
    lines.writeText(
        "," + member(RULE, fault.rule().name()) + "," + member("path", fault.path().toString()));
    if (!source.added().fields().isEmpty()) {
      lines.writeText("," + member(DIRECTORIES, source.added().directories()));
    }
    int start = where.offset();
    if (Utf8.firstInvalid(text, start, end) < 0) {
      lines.writeText(",\"" + RECORD + "\":");
      JsonText.string(text, start, end - start, lines);
    } else {
      lines.writeText(
          ","
              + member(
                  RECORD_BASE64,
                  Base64.getEncoder().encodeToString(Arrays.copyOfRange(text, start, end))));
    }
    lines.writeText("}\n");
  }

  private static String member(String key, String value) {
    return "\"" + key + "\":" + Quoting.json(value);
  }
}
