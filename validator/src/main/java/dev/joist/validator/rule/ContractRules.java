package dev.joist.validator.rule;

import dev.joist.inference.RuleDoc;
import java.util.List;

/**
 * The rules that a record can break when a contract (a JSON Schema) or the user declares the types
 * of its fields.
 */
public final class ContractRules {
  public static final RuleDoc TYPE_MISMATCH =
      new RuleDoc(
          "type-mismatch",
          "a value does not have its declared type. In a load, the rule also fires when a value does not fit a column that Joist inferred, such as a string in a column of numbers. The finding then names the rule to allow, such as union",
          "The column cannot hold the value. Whole numbers such as 1.0 and 2.5E3 do fit an integer column. A contract's date-time can have any offset, and is stored as an instant. It cannot be more precise than a microsecond.",
          "send the declared type, or change the declaration",
          /* ifAllowed= */ "",
          example("{\"id\": \"7\"}"));

  public static final RuleDoc UNEXPECTED_NULL =
      new RuleDoc(
          "unexpected-null",
          "a value is null where the contract does not permit null",
          "The readers of the data rely on a value in that field.",
          "send a value, or add \"null\" to the field's types in the contract",
          "store the null",
          example("{\"id\": null}\n{\"id\": 8}"));

  public static final RuleDoc MISSING_FIELD =
      new RuleDoc(
          "missing-field",
          "a key that the contract requires is absent",
          "The readers of the data rely on a value in that field.",
          "send the key, or take it out of \"required\" in the contract",
          "store a null",
          example("{}"));

  public static final RuleDoc UNKNOWN_FIELD =
      new RuleDoc(
          "unknown-field",
          "the contract does not declare a key. It fires even if the contract's additionalProperties is true",
          "The contract gives the key no column, so its values would be lost.",
          "add it to the contract",
          "infer its column and add it last",
          example("{\"id\": 7, \"note\": \"gift\"}"));

  public static final RuleDoc CONSTRAINT =
      new RuleDoc(
          "constraint",
          "a value fails a keyword of the contract such as enum, minimum, pattern or format",
          "The value fits its column, but the contract does not permit it.",
          "send a value that meets it",
          "store it as it is",
          example("{\"id\": 0}"));

  public static final List<RuleDoc> ALL =
      List.of(TYPE_MISMATCH, UNEXPECTED_NULL, MISSING_FIELD, UNKNOWN_FIELD, CONSTRAINT);

  private ContractRules() {}

  private static RuleDoc.Example example(String bad) {
    return new RuleDoc.Example(bad, "{\"id\": 7}", "--schema samples/id.schema.json");
  }
}
