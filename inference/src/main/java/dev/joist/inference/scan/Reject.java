package dev.joist.inference.scan;

import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.JsonText;
import dev.joist.core.tape.Utf8;
import dev.joist.core.text.Quoting;
import dev.joist.inference.Location;
import dev.joist.inference.shape.Sighting;
import java.util.Arrays;
import java.util.Base64;

/**
 * A record that was set aside, for its first fault.
 *
 * @param where its start
 * @param end the offset in its chunk after its text
 */
record Reject(Sighting where, int end, Fault fault) {
  /** Appends its line of the rejects file, given the text of its chunk. */
  void writeTo(ByteSink lines, byte[] text) {
    Location place = where.location();
    lines.writeText("{\"file\":" + Quoting.json(place.file()) + ",\"line\":" + place.line());
    lines.writeText(",\"rule\":" + Quoting.json(fault.rule().name()));
    lines.writeText(",\"path\":" + Quoting.json(fault.path().toString()));
    int start = where.offset();
    if (Utf8.firstInvalid(text, start, end) < 0) {
      lines.writeText(",\"record\":");
      JsonText.string(text, start, end - start, lines);
    } else {
      lines.writeText(
          ",\"record_base64\":\""
              + Base64.getEncoder().encodeToString(Arrays.copyOfRange(text, start, end))
              + "\"");
    }
    lines.writeText("}\n");
  }
}
