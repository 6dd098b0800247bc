package dev.joist.iceberg.internal.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.json.JsonFile;
import dev.joist.core.tape.TimeText;
import dev.joist.iceberg.internal.ledger.index.DamagedLedger;
import dev.joist.iceberg.internal.schema.Columns;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.inference.Type;
import dev.joist.inference.shape.History;
import dev.joist.inference.shape.Trait;
import dev.joist.inference.shape.TypeNames;
import dev.joist.shaded.tools.jackson.core.JsonGenerator;
import dev.joist.shaded.tools.jackson.core.ObjectWriteContext;
import dev.joist.shaded.tools.jackson.core.json.JsonFactory;
import java.io.StringWriter;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Turns a {@link TableEvidence} into the JSON that a table's ledger stores, and back. {@code
 * docs/ledger.md} describes the format.
 */
public final class EvidenceFormat {
  private static final int VERSION = 1;
  private static final JsonFactory JSON = new JsonFactory();

  /**
   * The stored name of each trait. The names are spelled out, so that renaming a constant cannot
   * change the format.
   */
  private static final Map<Trait, String> TRAITS =
      new EnumMap<>(
          Map.of(
              Trait.NULL,
              "nulls",
              Trait.BOOLEAN,
              "booleans",
              Trait.INTEGER,
              "integers",
              Trait.FRACTION,
              "fractions",
              Trait.STRING,
              "strings",
              Trait.OBJECT,
              "objects",
              Trait.LIST,
              "lists",
              Trait.BEYOND_INT64,
              "beyondInt64",
              Trait.BEYOND_DOUBLE,
              "beyondDouble",
              Trait.NOT_FINITE,
              "notFinite"));

  private static final Map<String, Integer> FORMS =
      new TreeMap<>(
          Map.of(
              "text",
              TimeText.TEXT,
              "date",
              TimeText.DATE,
              "local",
              TimeText.LOCAL,
              "utc",
              TimeText.UTC,
              "offset",
              TimeText.OFFSET,
              "loose",
              TimeText.LOOSE,
              "nanos",
              TimeText.NANOS,
              "finer",
              TimeText.BELOW_NANOS,
              "far",
              TimeText.FAR));

  private EvidenceFormat() {}

  public static String print(TableEvidence evidence, Columns columns) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = JSON.createGenerator(ObjectWriteContext.empty(), text)) {
      out.writeStartObject()
          .writeNumberProperty("version", VERSION)
          .writeArrayPropertyStart("fields");
      evidence
          .history()
          .paths()
          .forEach(
              (path, summary) -> {
                out.writeStartObject().writeStringProperty("path", path.toString());
                columns
                    .id(path)
                    .ifPresent(
                        id -> {
                          out.writeNumberProperty("id", id);
                          out.writeStringProperty(
                              "type",
                              evidence.untyped().contains(path)
                                  ? "untyped"
                                  : evidence.inferred().contains(path) ? "inferred" : "declared");
                        });
                write(summary, out);
                out.writeEndObject();
              });
      out.writeEndArray().writeEndObject();
    }
    return text.toString();
  }

  /**
   * Reads evidence for a table's present columns. It follows a column that was renamed since, and
   * forgets one that was dropped.
   */
  public static TableEvidence parse(String json, Columns columns) {
    Map<String, Object> document =
        JsonFile.asObject(JsonFile.parse("its evidence", json.getBytes(UTF_8), DamagedLedger::new))
            .orElse(Map.of());
    if (!String.valueOf(document.get("version")).equals(Integer.toString(VERSION))) {
      throw new DamagedLedger(
          "its evidence has version "
              + document.get("version")
              + ", and this release of Joist knows only "
              + VERSION);
    }
    TableEvidence evidence =
        new TableEvidence(new History(new LinkedHashMap<>()), new HashSet<>(), new HashSet<>());
    Map<FieldPath, FieldPath> renamed = new HashMap<>(Map.of(FieldPath.ROOT, FieldPath.ROOT));
    try {
      for (Object element : JsonFile.elements(document.get("fields"))) {
        Map<String, Object> field = JsonFile.asObject(element).orElseThrow();
        FieldPath then = FieldPath.parse(String.valueOf(field.get("path")));
        Optional<FieldPath> now =
            field.containsKey("id")
                ? columns.path((int) number(field, "id", 0))
                : Optional.ofNullable(renamed.get(then.parent()))
                    .map(parent -> parent.then(then.last()))
                    .filter(path -> columns.id(path).isEmpty());
        now.ifPresent(
            path -> {
              renamed.put(then, path);
              evidence.history().paths().put(path, read(field));
              Object type = field.get("type");
              if ("inferred".equals(type) || "untyped".equals(type)) {
                evidence.inferred().add(path);
              }
              if ("untyped".equals(type)) {
                evidence.untyped().add(path);
              }
            });
      }
    } catch (JoistException | NoSuchElementException | NumberFormatException e) {
      throw new DamagedLedger("its evidence is damaged");
    }
    return evidence;
  }

  private static void write(History.Summary summary, JsonGenerator out) {
    out.writeNumberProperty("rank", summary.rank());
    TRAITS.forEach(
        (trait, name) -> writeUnless(0, name, summary.counts().getOrDefault(trait, 0L), out));
    writeUnless(0, "digits", summary.integerDigits(), out);
    writeUnless(0, "scale", summary.scale(), out);
    writeUnless(History.Summary.NO_MAP, "keysOver", summary.keysOfMap(), out);
    writeList(
        "forms",
        FORMS.entrySet().stream()
            .filter(form -> (summary.timeForms() & form.getValue()) != 0)
            .map(Map.Entry::getKey)
            .toList(),
        out);
    writeList("casts", summary.casts().stream().map(Type::toString).sorted().toList(), out);
  }

  private static History.Summary read(Map<String, Object> field) {
    Map<Trait, Long> counts = new EnumMap<>(Trait.class);
    TRAITS.forEach(
        (trait, name) -> {
          if (field.containsKey(name)) {
            counts.put(trait, number(field, name, 0));
          }
        });
    return new History.Summary(
        (int) number(field, "rank", 0),
        counts,
        JsonFile.elements(field.get("forms")).stream()
            .mapToInt(form -> FORMS.getOrDefault(form.toString(), TimeText.TEXT))
            .reduce(0, (a, b) -> a | b),
        (int) number(field, "digits", 0),
        (int) number(field, "scale", 0),
        JsonFile.elements(field.get("casts")).stream()
            .map(name -> TypeNames.parse(name.toString()).leaf())
            .collect(Collectors.toSet()),
        (int) number(field, "keysOver", History.Summary.NO_MAP));
  }

  private static void writeUnless(long usual, String name, long number, JsonGenerator out) {
    if (number != usual) {
      out.writeNumberProperty(name, number);
    }
  }

  private static void writeList(String name, List<String> texts, JsonGenerator out) {
    if (!texts.isEmpty()) {
      out.writeArrayPropertyStart(name);
      texts.forEach(out::writeString);
      out.writeEndArray();
    }
  }

  private static long number(Map<String, Object> field, String name, long usual) {
    return Long.parseLong(field.getOrDefault(name, usual).toString());
  }
}
