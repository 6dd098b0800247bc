package dev.joist.validator;

import static dev.joist.inference.testing.Samples.field;
import static dev.joist.inference.testing.Samples.json;
import static dev.joist.inference.testing.Samples.named;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.inference.Caller;
import dev.joist.inference.Input;
import dev.joist.inference.Result;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ReportsTest {
  private static final Result UNION =
      Validator.builder()
          .caller(Caller.COMMAND)
          .build()
          .validate(json(field("[1,2]", "[\"hunter2\"]")));

  @Test
  void theTextReportGivesMessageLocationAndFix() {
    assertEquals(
        """
        error[union]: v[] is a number in 2 values and a string in 1
          --> in.json:2:7
          fix: make each value a string with --step 'cast v[] as string', or send one type, or keep each value as JSON text with --allow 'union:v[]'

        1 error in 2 records from 1 file
        note: joist suggest writes a recipe that reshapes such fields to pass
        """,
        ReportFormat.TEXT.render(UNION));
  }

  @Test
  void jsonHasTheDocumentedKeys() {
    assertEquals(
        """
        {"version": 1, "ok": false, "files": 1, "records": 2, "rows": 0, "rejected": 0, \
        "filtered": 0, "replaced": 0, "deleted": 0, "outputs": [], "findings": [{"rule": "union", \
        "severity": "error", "path": "v[]", "count": 1, \
        "message": "v[] is a number in 2 values and a string in 1", \
        "fix": "make each value a string with --step 'cast v[] as string', or send one type, or keep each value as JSON text with --allow 'union:v[]'", \
        "locations": [{"file": "in.json", "line": 2, "column": 7}]}], \
        "notes": ["joist suggest writes a recipe that reshapes such fields to pass"]}\
        """,
        ReportFormat.JSON.render(UNION).replaceAll(",\n *", ", ").replaceAll("\n *", ""));
  }

  @ParameterizedTest
  @EnumSource
  void valuesShowOnlyOnRequest(ReportFormat format) {
    assertFalse(format.render(UNION).contains("hunter2"));
    assertFalse(UNION.toString().contains("hunter2"));
    assertTrue(
        format.render(UNION, new ReportStyle(true, false, false, false)).contains("hunter2"));
  }

  @ParameterizedTest
  @EnumSource
  void keysValuesAndFileNamesCannotInjectControlCodesOrCommands(ReportFormat format) {
    String hostile = "\\u001b[31m\\n::error::x ##[error]\\u202e<script>";
    Input input =
        named(
            "\033[2J\n::stop-commands::.json",
            "{\"" + hostile + "\":1}\n{\"" + hostile + "\":\"" + hostile + "\"}");
    String report =
        format.render(
            Validator.builder().caller(Caller.COMMAND).build().validate(input),
            new ReportStyle(true, false, false, false));
    assertFalse(
        Pattern.compile("[\\x1b\\u202e]|\n\\s*::(error::|stop)|##\\[").matcher(report).find(),
        report);
  }
}
