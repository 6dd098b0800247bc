package dev.joist.recipe.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.parse.Parsed;
import dev.joist.core.parse.ValueParser;
import dev.joist.core.tape.Bytes;
import dev.joist.core.tape.Lines;
import dev.joist.core.tape.Tape;
import java.util.Arrays;

/**
 * Parses a string value as JSON, for the recipe step {@code parse}, with the parser and limits that
 * are used for input files. This class is not thread-safe.
 */
public final class JsonReader {
  private final Tape tape = new Tape();

  public Value read(Value string) {
    byte[] text = Values.text(string, "parse").getBytes(UTF_8);
    tape.reset(Arrays.copyOf(text, text.length + Bytes.PADDING));
    int start = Lines.skipBlanks(tape.source(), 0, text.length);
    if (start == text.length) {
      throw new StepFailure(
          "parse meets a string with no JSON text in it; omit empty leaves out an empty one",
          string);
    }
    Parsed parsed =
        new ValueParser(tape, /* relaxed= */ false, /* scan= */ true)
            .parse(start, text.length, /* more= */ false);
    if (!(parsed instanceof Parsed.Whole whole)) {
      // The parser's message may end by suggesting a command-line option. Remove that part: the
      // option applies to input files, not to the strings parsed here.
      throw failure(
          ((Parsed.Broken) parsed).error().cause().replaceFirst(", but --.*", ""), string);
    }
    if (Lines.skipBlanks(tape.source(), whole.end(), text.length) < text.length) {
      throw failure("more text follows the value", string);
    }
    if (!whole.duplicates().isEmpty()) {
      throw failure("an object has a key twice", string);
    }
    return detached(new TapeValue(tape, 0));
  }

  private static Value detached(Value held) {
    return Values.isContainer(held) ? Values.editEach(held, JsonReader::detached) : held.open();
  }

  private static StepFailure failure(String cause, Value string) {
    return new StepFailure("parse cannot read a string as JSON: " + cause, string);
  }
}
