package dev.joist.core.parse;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.core.tape.Bytes;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class StringScannerTest {
  @Test
  void plainTextEndsAtAQuoteABackslashOrAControlCharacterAndAtNoOtherAsciiByte() {
    for (int character = 0; character < 128; character++) {
      for (int at = 0; at < 17; at++) {
        byte[] text = Arrays.copyOf(" !#".repeat(7).getBytes(US_ASCII), 21 + Bytes.PADDING);
        text[at] = (byte) character;
        boolean stops = character == '"' || character == '\\' || character < ' ';

        assertEquals(
            stops ? at : 21,
            StringScanner.endOfPlainText(text, 0),
            "character " + character + " at " + at);
      }
    }
  }
}
