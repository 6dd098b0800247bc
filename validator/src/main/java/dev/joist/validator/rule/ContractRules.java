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
          "a value is not of its declared type",
          "The column has no way to hold it. 1.0 and 2.5E3 count as integers. A date-time may have any"
              + " offset, and is stored as its instant, but must fit in microseconds.",
          "send the declared type, or change the declaration",
          /* ifAllowed= */ "",
          example("{\"id\": \"7\"}"));

  public static final RuleDoc UNEXPECTED_NULL =
      new RuleDoc(
          "unexpected-null",
          "a value is null and the contract does not permit that",
          "Those who read the data count on a value there.",
          "send a value, or add \"null\" to the field's types in the contract",
          "store the null",
          example("{\"id\": null}\n{\"id\": 8}"));

  public static final RuleDoc MISSING_FIELD =
      new RuleDoc(
          "missing-field",
          "a required key is absent",
          "Those who read the data count on a value there.",
          "send the key, or take it out of \"required\" in the contract",
          "store a null",
          example("{}"));

  public static final RuleDoc UNKNOWN_FIELD =
      new RuleDoc(
          "unknown-field",
          "a key is not declared, whatever additionalProperties says",
          "The contract gives it no column, so its values would be dropped.",
          "add it to the contract",
          "infer its column and add it last",
          example("{\"id\": 7, \"note\": \"gift\"}"));

  public static final RuleDoc CONSTRAINT =
      new RuleDoc(
          "constraint",
          "any other keyword of the contract fails: enum, minimum, pattern, format and so on",
          "The value fits its column, but is not one that was agreed on.",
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
