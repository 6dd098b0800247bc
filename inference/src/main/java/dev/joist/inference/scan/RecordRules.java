package dev.joist.inference.scan;

import dev.joist.core.parse.ParseError;
import dev.joist.inference.RuleDoc;

/** The rules that the parsers enforce. A record that breaks one adds nothing to the schema. */
public final class RecordRules {

  private static final RuleDoc MALFORMED =
      new RuleDoc(
          "malformed",
          "the text is not valid JSON. That includes invalid UTF-8, half of a surrogate pair, and a damaged compressed file",
          "Any reading of such text would be a guess. In JSON Lines, Joist skips the broken record's line and any later lines of that same record, and reads on. In any other layout, or if the broken record does not start its line, Joist cannot tell where the next record starts. It then does not read the rest of that file.",
          "correct the text, or the program that wrote it",
          /* ifAllowed= */ "",
          new RuleDoc.Example("{\"id\": 1}\n{\"id\": 2", "{\"id\": 1}\n{\"id\": 2}"));

  private static final RuleDoc NOT_AN_OBJECT =
      new RuleDoc(
          "not-an-object",
          "a record is not an object",
          "A row needs a name for each of its columns, and only an object has names.",
          "make each record an object, such as {\"value\": ...}",
          /* ifAllowed= */ "",
          new RuleDoc.Example("{\"id\": 1}\n2", "{\"id\": 1}\n{\"id\": 2}"));

  private static final RuleDoc DUPLICATE_KEY =
      new RuleDoc(
          "duplicate-key",
          "an object has the same key twice",
          "A column holds one value for each row. Most readers silently keep only the first value or only the last.",
          "send each key once, with a list if it has several values",
          /* ifAllowed= */ "",
          new RuleDoc.Example("{\"tag\": \"a\", \"tag\": \"b\"}", "{\"tag\": [\"a\", \"b\"]}"));

  public static final RuleDoc LIMIT =
      new RuleDoc(
          "limit",
          "a record, or the input as a whole, is too large. A record can be 256 MiB long and nested 64 levels deep, with at most 16 lists inside one another. A key can have 10,000 bytes, and a number 1,000 characters. The input can have 10,000 columns. The rows that a recipe makes from one record are too large if they exceed both 64 MiB and 16 times the record's size",
          "Beyond these sizes, Parquet's readers fail, or Joist could run out of memory.",
          "send that part flatter or smaller, or as a string",
          /* ifAllowed= */ "",
          new RuleDoc.Example(
              "{\"deep\": " + "[".repeat(17) + "1" + "]".repeat(17) + "}", "{\"deep\": [1]}"));

  private RecordRules() {}

  public static RuleDoc of(ParseError.Sort sort) {
    return switch (sort) {
      case MALFORMED -> MALFORMED;
      case NOT_AN_OBJECT -> NOT_AN_OBJECT;
      case DUPLICATE_KEY -> DUPLICATE_KEY;
      case LIMIT -> LIMIT;
    };
  }
}
