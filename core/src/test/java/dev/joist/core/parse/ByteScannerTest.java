package dev.joist.core.parse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.core.tape.Bytes;
import dev.joist.core.tape.JsonText;
import dev.joist.core.tape.Tape;
import dev.joist.core.testing.RandomData;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ByteScannerTest {
  /**
   * The scanner may always leave a record to Jackson, with the same result. So only this test
   * notices if ordinary input falls off the fast path.
   */
  @Property(seed = "1", tries = 200)
  void scansBlanksEscapesAndKeysInAnyOrderAsJacksonDoes(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    Tape scanned = new Tape();
    for (Map<String, Object> record : data.records()) {
      String written = data.write(List.of(record));
      byte[] text =
          written.substring(written.indexOf('{'), written.lastIndexOf('}') + 1).getBytes(UTF_8);
      scanned.reset(Arrays.copyOf(text, text.length + Bytes.PADDING));
      assertEquals(text.length, new ByteScanner(scanned).record(0));

      Tape parsed = new Tape();
      parsed.reset(scanned.source());
      assertTrue(
          new ValueParser(parsed, false, /* scan= */ false).parse(0, text.length, false)
              instanceof Parsed.Whole);
      assertEquals(JsonText.of(parsed, 0), JsonText.of(scanned, 0));
    }
  }
}
