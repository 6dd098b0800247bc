package dev.joist.converter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.core.json.JsonFile;
import dev.joist.core.testing.RandomData;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import dev.joist.inference.testing.Samples;
import dev.joist.validator.Contract;
import dev.joist.validator.Profile;
import dev.joist.validator.Validator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RescueProperties {
  /** Infers a contract from some records, and then converts other records under that contract. */
  @Property(seed = "1", tries = 150)
  void rowsPlusRescuedValuesEqualTheInputRecords(@ForAll long seed)
      throws IOException, SQLException {
    RandomData data = new RandomData(seed);
    Validator.Builder lenient = Validator.builder().profile(Profile.LENIENT).dates(false);
    Contract contract =
        Contract.parse(
            SchemaFormat.JSON_SCHEMA.render(
                lenient.build().validate(Samples.json(data.write(data.records())))));
    String text = data.writeLines(data.records());
    List<Map<String, Object>> records =
        RandomData.parse(text).stream()
            .map(record -> JsonFile.asObject(record).orElseThrow())
            .toList();
    Converter converter =
        Converter.builder()
            .overwrite(true)
            .validator(lenient.contract(contract).rescue("rescued").build())
            .build();
    Path file = Files.createTempFile("joist", ".parquet");
    try {
      Result result =
          SmallRuns.of(data.random(), /* byteScanner= */ true, 2)
              .convert(converter, Samples.json(text), file);
      assertTrue(result.ok(), Samples.findings(result));
      List<Map<String, Object>> rows =
          DuckDb.query("SELECT rescued::VARCHAR AS rescued FROM read_parquet(FILE)", file);
      for (int i = 0; i < records.size(); i++) {
        moveOut(records.get(i), (String) rows.get(i).get("rescued"), result.schema().orElseThrow());
      }
      DuckDb.assertHolds(records, result.schema().orElseThrow(), file);

      try (RecordWriter writer = converter.open(file)) {
        text.lines().forEach(line -> assertEquals(List.of(), writer.append(line.getBytes(UTF_8))));
        writer.commit();
      }
      DuckDb.assertHolds(records, result.schema().orElseThrow(), file);
    } finally {
      Files.delete(file);
    }
  }

  /**
   * Turns a record into the row that is expected for it, given that each rescued value is the one
   * at its JSON pointer in the record.
   */
  @SuppressWarnings("unchecked")
  private static void moveOut(Map<String, Object> record, String rescued, Type.Struct schema) {
    if (rescued == null) {
      return;
    }
    Map<String, Object> values = (Map<String, Object>) RandomData.parse(rescued).get(0);
    values.forEach(
        (pointer, value) -> {
          List<String> steps =
              Stream.of(pointer.substring(1).split("/", -1))
                  .map(step -> step.replace("~1", "/").replace("~0", "~"))
                  .toList();
          Object parent = record;
          Type type = schema;
          for (String step : steps.subList(0, steps.size() - 1)) {
            parent =
                parent instanceof List<?> list
                    ? list.get(Integer.parseInt(step))
                    : ((Map<?, ?>) parent).get(step);
            type =
                type.child(
                        type.form() == Type.Form.STRUCT
                            ? new FieldPath.Key(step)
                            : type.form() == Type.Form.LIST
                                ? FieldPath.Each.ELEMENT
                                : FieldPath.Each.MAP_VALUE)
                    .orElseThrow();
          }
          String last = steps.get(steps.size() - 1);
          assertEquals(
              value,
              type.form() == Type.Form.LIST
                  ? ((List<Object>) parent).set(Integer.parseInt(last), null)
                  : type.form() == Type.Form.MAP
                      ? ((Map<String, Object>) parent).put(last, null)
                      : ((Map<String, Object>) parent).remove(last));
        });
    record.put("rescued", values);
  }
}
