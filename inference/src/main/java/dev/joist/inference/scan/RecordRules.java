package dev.joist.inference.scan;

import dev.joist.core.parse.ParseError;
import dev.joist.inference.RuleDoc;

/** The rules that the parsers enforce. A record that breaks one adds nothing to the schema. */
public final class RecordRules {

  private static final RuleDoc MALFORMED =
      new RuleDoc(
          "malformed",
          "the text is not JSON, is not valid UTF-8, has a lone surrogate, or has damaged compression",
          "Any reading of such text is a guess. In JSON Lines, a broken record that starts its line is"
              + " that line and those nested in it, and reading goes on after them. Anywhere else there is no telling"
              + " where the next record starts, so the rest of the file is not read.",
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
          "one object has a key twice",
          "A column holds one value for each row. Most readers silently keep the first or the last.",
          "send each key once, with a list if it has several values",
          /* ifAllowed= */ "",
          new RuleDoc.Example("{\"tag\": \"a\", \"tag\": \"b\"}", "{\"tag\": [\"a\", \"b\"]}"));

  public static final RuleDoc LIMIT =
      new RuleDoc(
          "limit",
          "a record passes 64 levels, 16 levels of lists or 256 MiB; a key 10,000 bytes; a number"
              + " 1,000 characters; the rows that a recipe makes of one record 64 MiB and 16 times its size; or the input 10,000 columns",
          "Past these sizes, Parquet's readers fail or memory is no longer bounded.",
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
