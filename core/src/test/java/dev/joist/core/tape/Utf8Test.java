package dev.joist.core.tape;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class Utf8Test {
  @Test
  void writesAndMeasuresEveryCharacter() {
    ByteSink written = new ByteSink();
    for (int codePoint = 0x80; codePoint <= Character.MAX_CODE_POINT; codePoint++) {
      written.resize(0);
      Utf8.write(codePoint, written);
      boolean surrogate = Character.getType(codePoint) == Character.SURROGATE;
      assertEquals(surrogate ? 0 : written.size(), Utf8.sequenceLength(written.array(), 0));
      assertTrue(surrogate || written.toString().equals(Character.toString(codePoint)));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "80808080",
        "c1bf2020",
        "e09fbf20",
        "f08fbfbf",
        "f4908080",
        "f8888080",
        "e2822020"
      })
  void refusesOverlongStrayAndShortSequences(String hex) {
    assertEquals(0, Utf8.sequenceLength(HexFormat.of().parseHex(hex), 0));
  }
}
