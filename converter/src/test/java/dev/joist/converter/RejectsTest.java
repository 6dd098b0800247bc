package dev.joist.converter;

import static dev.joist.inference.testing.Samples.field;
import static dev.joist.inference.testing.Samples.findings;
import static dev.joist.inference.testing.Samples.json;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.validator.Contract;
import dev.joist.validator.Validator;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RejectsTest {
  private static final Contract INTEGERS =
      Contract.parse("{\"properties\":{\"v\":{\"type\":\"integer\"}}}");

  @TempDir Path directory;

  @Test
  void eachRejectHasItsLocationRuleAndOriginalText() throws IOException, SQLException {
    Result result =
        convert(
            Input.builder()
                .bytes(
                    "in.json",
                    (field("1", " \"x\"", "\"é\"", "4") + "{\"v\":").getBytes(ISO_8859_1))
                .build(),
            3);

    assertEquals("?type-mismatch v @2; ?malformed @3,5", findings(result));
    assertEquals("1; 4", DuckDb.text("FROM FILE", directory.resolve("out.parquet")));
    assertEquals(
        """
        {"file":"in.json","line":2,"rule":"type-mismatch","path":"v","record":"{\\"v\\": \\"x\\"}"}
        {"file":"in.json","line":3,"rule":"malformed","path":"","record_base64":"eyJ2Ijoi6SJ9"}
        {"file":"in.json","line":5,"rule":"malformed","path":"","record":"{\\"v\\":"}
        """,
        Files.readString(directory.resolve("rejects.jsonl")));
  }

  @Test
  void tooManyRejectsOrUnreadRecordsFailTheRunAndLeaveNoFile() {
    assertEquals("type-mismatch v @1,2", findings(convert(json(field("true", "true", "3")), 1)));
    assertEquals("malformed @1", findings(convert(json("[{\"v\":oops},{\"v\":2}]"), 9)));
    assertEquals(0, directory.toFile().list().length);
  }

  @Test
  void aBatchWithNoGoodRecordStillHasTheContractsColumns() throws SQLException {
    assertTrue(convert(json(field("true")), 1).ok());
    assertEquals("0", DuckDb.text("SELECT count(v) FROM FILE", directory.resolve("out.parquet")));
  }

  @Test
  void anExistingRejectsFileIsKept() throws IOException {
    Path rejects = Files.writeString(directory.resolve("rejects.jsonl"), "old");
    assertThrows(JoistException.class, () -> convert(json(field("1")), 1));
    assertEquals("old", Files.readString(rejects));
  }

  @Test
  void aStreamThatFailsLeavesNoRejects() throws IOException {
    OutputStream closed = OutputStream.nullOutputStream();
    closed.close();
    Converter converter = Converter.builder().rejects(directory.resolve("rejects.jsonl")).build();
    assertThrows(JoistException.class, () -> converter.convert(json(field("1")), closed));
    assertEquals(0, directory.toFile().list().length);
  }

  private Result convert(Input input, int most) {
    Validator validator = Validator.builder().contract(INTEGERS).build();
    return Converter.builder()
        .validator(validator)
        .maxRejects(most)
        .rejects(directory.resolve("rejects.jsonl"))
        .build()
        .convert(input, directory.resolve("out.parquet"));
  }
}
