package dev.joist.cli.internal.options;

import dev.joist.core.json.JsonDocument;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Describes {@code joist.yaml} from the list of options: as a JSON Schema for editors, and as a
 * table for the manual.
 */
public final class ConfigSchema {
  private static final List<String> SCALAR = List.of("string", "number");

  private ConfigSchema() {}

  /** Returns a JSON Schema of draft 7, which YAML editors know best. */
  public static String json() {
    Map<String, Object> ofDataSet =
        JsonDocument.object(
            ConfigFile.INPUT,
            described(
                "The files, directories and globs of the data set.",
                oneOrList(JsonDocument.object("type", SCALAR))));
    Map<String, Object> ofFile =
        JsonDocument.object(
            ConfigFile.DATA_SETS,
            described(
                "The data sets by name, each with its input and any options.",
                JsonDocument.object(
                    "type",
                    "object",
                    "propertyNames",
                    JsonDocument.object("pattern", "^" + ConfigFile.DATA_SET_NAME + "$"),
                    "additionalProperties",
                    reference("dataset"))));
    Map<String, Object> definitions = new LinkedHashMap<>();
    for (Flag flag : options()) {
      definitions.put(flag.word(), described(flag.text().description(), schemaOf(flag)));
      ofFile.put(flag.word(), reference(flag.word()));
      if (!flag.isOfWholeRun()) {
        ofDataSet.put(flag.word(), reference(flag.word()));
      }
    }
    definitions.put(
        "dataset",
        JsonDocument.object(
            "type",
            "object",
            "required",
            List.of(ConfigFile.INPUT),
            "properties",
            ofDataSet,
            "additionalProperties",
            false));
    return JsonDocument.print(
        JsonDocument.object(
            "$schema",
            "http://json-schema.org/draft-07/schema#",
            "title",
            "joist.yaml",
            "type",
            "object",
            "properties",
            ofFile,
            "additionalProperties",
            false,
            "definitions",
            definitions));
  }

  /** Returns a Markdown table with a row for each key. */
  public static String table() {
    StringBuilder out = new StringBuilder("| Key | Value | Meaning |\n|---|---|---|\n");
    for (Flag flag : options()) {
      String value =
          !flag.takesValue()
              ? "`true` or `false`"
              : "`" + flag.text().placeholder() + "`" + (flag.repeats() ? ", or a list" : "");
      String meaning =
          flag.text().description() + (flag.isOfWholeRun() ? " A data set cannot set this." : "");
      out.append(
          "| `"
              + flag.word()
              + "` | "
              + value.replace("|", "\\|")
              + " | "
              + meaning.replace("*", "\\*")
              + " |\n");
    }
    return out.toString();
  }

  private static List<Flag> options() {
    return Stream.of(Flag.values()).filter(Flag::isConfigurable).toList();
  }

  private static Map<String, Object> schemaOf(Flag flag) {
    if (!flag.takesValue()) {
      return JsonDocument.object("type", "boolean");
    }
    Map<String, Object> one =
        flag.choices().isEmpty()
            ? JsonDocument.object("type", SCALAR)
            : JsonDocument.object("enum", flag.choices());
    return flag == Flag.UNIQUE ? oneOrList(oneOrList(one)) : flag.repeats() ? oneOrList(one) : one;
  }

  private static Map<String, Object> oneOrList(Map<String, Object> one) {
    return JsonDocument.object(
        "anyOf", List.of(one, JsonDocument.object("type", "array", "items", one)));
  }

  private static Map<String, Object> described(String description, Map<String, Object> schema) {
    Map<String, Object> all = JsonDocument.object("description", description);
    all.putAll(schema);
    return all;
  }

  private static Map<String, Object> reference(String name) {
    return JsonDocument.object("$ref", "#/definitions/" + name);
  }
}
