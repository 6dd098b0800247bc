package dev.joist.converter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.core.text.Option;
import dev.joist.core.text.Quoting;
import dev.joist.inference.Caller;
import dev.joist.inference.FailedCheckException;
import dev.joist.inference.Finding;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.testing.Samples;
import dev.joist.validator.Contract;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** Tests that the Java API keeps a caller from overlooking failures and misuse. */
class LibraryTest {
  private static final Contract ID =
      Contract.parse(
          "{\"properties\": {\"id\": {\"type\": \"integer\"}, \"name\": {\"type\": \"string\"}}}");

  @Test
  void orThrowReturnsAResultThatPassed() {
    Result passed = Converter.strict().validate(Samples.json("{\"id\":1}"));
    assertSame(passed, passed.orThrow());
  }

  @Test
  void orThrowNamesTheFirstErrorWithoutItsValueAndKeepsTheResult() {
    Result failed =
        Converter.strict()
            .validate(Input.of("{\"v\":1}\n{\"v\":2}\n{\"v\":\"secret\"}".getBytes(UTF_8)));
    FailedCheckException thrown = assertThrows(FailedCheckException.class, failed::orThrow);
    assertEquals(
        "the input has 1 error: <bytes>:3:6: v is a number in 2 values and a string in 1 [union]; make each value a string with the recipe step `cast v as string`, or send one type, or keep each value as JSON text with Validator.Builder.allow(\"union\", FieldPath.parse(\"v\"))",
        thrown.getMessage());
    assertSame(failed, thrown.result());
  }

  @Test
  void aRecordCanBeGivenAsText(@TempDir Path directory) {
    assertEquals(List.of(), ID.check("{\"id\":1,\"name\":\"é🙂\"}"));
    try (RecordWriter writer = RecordWriter.open(ID, directory.resolve("out.parquet"))) {
      assertEquals(List.of(), writer.append("{\"id\":1,\"name\":\"é🙂\"}"));
      assertEquals("type-mismatch", writer.append("{\"id\":\"x\"}").get(0).rule());
      assertEquals(1, writer.rows());
    }
  }

  @Test
  void halfASurrogatePairInATextIsMalformedAndNotAQuestionMark() {
    assertEquals("malformed", ID.check("{\"name\":\"" + (char) 0xD83D + "\"}").get(0).rule());
  }

  @Test
  void readingAStreamTwiceFailsAndSaysItWasAlreadyRead() {
    Input input =
        Input.builder().stream("topic", new ByteArrayInputStream("{\"id\":1}".getBytes(UTF_8)))
            .build();
    Converter.strict().validate(input).orThrow();
    for (Executable again :
        List.<Executable>of(
            () -> Converter.strict().validate(input).orThrow(),
            () -> Converter.strict().convert(input, new ByteArrayOutputStream()).orThrow())) {
      String message = assertThrows(JoistException.class, again).getMessage();
      assertTrue(message.startsWith("the stream topic was already read"), message);
    }
  }

  @Test
  void anExceptionNamesAnOptionInEachCallersTerms() {
    JoistException refusal =
        assertThrows(JoistException.class, () -> Converter.builder().maxRejects(1).build());
    assertEquals(
        "Converter.Builder.maxRejects needs Converter.Builder.rejects(FILE)", refusal.getMessage());
    assertEquals("--max-rejects needs --rejects FILE", refusal.messageFor(Caller.COMMAND));
  }

  @Test
  void aKeyThatLooksLikeAnOptionIsUnchangedInMessages() {
    String key = "--allow " + Option.THREADS;
    Finding union =
        Converter.strict()
            .validate(Samples.json("{\"" + key + "\":1}{\"" + key + "\":\"x\"}"))
            .findings()
            .get(0);
    assertTrue(union.message().startsWith(Quoting.json(key)), union.message());
  }
}
