package dev.joist.validator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.core.json.JsonDocument;
import dev.joist.core.testing.RandomData;
import dev.joist.inference.Result;
import dev.joist.inference.testing.Samples;
import dev.joist.shaded.com.networknt.schema.Schema;
import dev.joist.shaded.com.networknt.schema.SchemaRegistry;
import dev.joist.shaded.com.networknt.schema.SchemaRegistryConfig;
import dev.joist.shaded.com.networknt.schema.SpecificationVersion;
import dev.joist.shaded.tools.jackson.databind.DeserializationFeature;
import dev.joist.shaded.tools.jackson.databind.json.JsonMapper;
import dev.joist.validator.schema.InferredContract;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/**
 * Property tests of contracts. Some compare Joist with plain json-schema-validator, which is given
 * each whole record.
 */
class ContractProperties {
  private static final JsonMapper MAPPER =
      JsonMapper.builder().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS).build();
  private static final List<String> CONTRACT_RULES =
      List.of("type-mismatch", "unexpected-null", "missing-field", "unknown-field", "constraint");
  private static final List<String> SCALARS =
      List.of(
          "null",
          "true",
          "0",
          "1",
          "2.0",
          "7",
          "2.5",
          "-3",
          "\"\"",
          "\"a\"",
          "\"abc\"",
          "\"2026-03-01\"",
          "\"2026-02-30\"",
          "\"2026-03-01T10:00:00+02:00\"",
          "\"2026-03-01t10:00:00.5z\"",
          "\"2026-03-01T10:00:00\"",
          "\"2026-03-01 10:00:00Z\"");
  private static final List<String> LEAVES =
      List.of(
          "'type':'boolean'",
          "'type':'integer'",
          "'type':'integer','minimum':1",
          "'type':'number','exclusiveMaximum':2.5",
          "'type':'number','multipleOf':0.5",
          "'type':['string','null']",
          "'type':'string','pattern':'^a','maxLength':2",
          "'type':'string','format':'date'",
          "'type':'string','format':'date-time'",
          "'enum':['a',null]",
          "'const':1",
          "'type':['integer','null'],'not':{'const':0}",
          "'oneOf':[{'type':'integer'},{'type':'number','minimum':1}]");

  /** A schema, and a generator of values that usually meet it. */
  private record Sample(String schema, Supplier<String> value) {}

  @Property(seed = "1", tries = 200)
  void dataPassesTheContractInferredFromIt(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    String lines = data.writeLines(data.records());
    Validator.Builder validator = Validator.builder().profile(Profile.LENIENT);
    Result inferred = validator.build().validate(Samples.json(lines));
    net.jqwik.api.Assume.that(inferred.ok());
    String schema =
        JsonDocument.print(
            new InferredContract(inferred.fields()).document(inferred.schema().orElseThrow()));

    Result checked =
        validator.contract(Contract.parse(schema)).build().validate(Samples.json(lines));

    assertEquals(inferred.schema(), checked.schema());
    assertEquals(
        List.of(),
        checked.findings().stream()
            .filter(finding -> CONTRACT_RULES.contains(finding.rule()))
            .toList());
    Schema library = library(schema);
    lines.lines().forEach(line -> assertEquals(List.of(), library.validate(MAPPER.readTree(line))));
  }

  /**
   * The generated schemas forbid unknown keys, and the numbers are small, because those are the two
   * ways in which Joist is stricter than the library.
   */
  @Property(seed = "2", tries = 300)
  void contractChecksAgreeWithJsonSchemaValidator(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    Sample record = object(data, 0);
    String schema = record.schema().replace('\'', '"');
    Validator validator = Validator.builder().contract(Contract.parse(schema)).threads(1).build();
    Schema library = library(schema);
    for (int i = 0; i < 40; i++) {
      String text = record.value().get();
      boolean passes =
          validator.validate(Samples.json(text)).findings().stream()
              .noneMatch(finding -> CONTRACT_RULES.contains(finding.rule()));
      assertEquals(
          library.validate(MAPPER.readTree(text)).isEmpty(), passes, text + " under " + schema);
    }
  }

  /**
   * The contract is inferred from the first third of the records, so later records break it in many
   * ways.
   */
  @Property(seed = "3", tries = 150)
  void checkingOneRecordGivesTheSameFindingsAsScanningIt(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    List<String> lines = data.writeLines(data.records()).lines().limit(40).toList();
    Result early =
        Validator.builder()
            .profile(Profile.LENIENT)
            .build()
            .validate(Samples.json(String.join("\n", lines.subList(0, 1 + lines.size() / 3))));
    net.jqwik.api.Assume.that(early.ok());
    Contract contract =
        Contract.parse(
            JsonDocument.print(
                new InferredContract(early.fields()).document(early.schema().orElseThrow())));
    Validator validator =
        Validator.builder()
            .contract(contract)
            .profile(data.pick(List.of(Profile.STRICT, Profile.DRILL)))
            .threads(1)
            .build();
    for (String line : lines) {
      assertEquals(
          validator.validate(Samples.named("<record>", line)).findings(),
          validator.check(line.getBytes(UTF_8)));
    }
  }

  private static Sample sample(RandomData data, int depth) {
    Random random = data.random();
    int choice = random.nextInt(depth > 2 ? 4 : 9);
    if (choice < 4) {
      String schema = "{" + data.pick(LEAVES) + "}";
      Schema library = library(schema.replace('\'', '"'));
      List<String> valid =
          SCALARS.stream()
              .filter(text -> library.validate(MAPPER.readTree(text)).isEmpty())
              .toList();
      return new Sample(schema, () -> data.pick(random.nextInt(6) == 0 ? SCALARS : valid));
    }
    Sample inner = choice == 4 ? object(data, depth) : sample(data, depth + 1);
    return switch (choice) {
      case 5 ->
          new Sample(
              "{'type':'array','maxItems':2,'items':" + inner.schema() + "}",
              () ->
                  Stream.generate(inner.value())
                      .limit(random.nextInt(4))
                      .collect(joining(",", "[", "]")));
      case 6 ->
          new Sample(
              "{'type':'object','additionalProperties':" + inner.schema() + "}",
              () -> "{\"k\":" + inner.value().get() + "}");
      case 7 ->
          new Sample(
              "{'"
                  + data.pick(List.of("anyOf", "oneOf"))
                  + "':["
                  + inner.schema()
                  + ",{'type':'null'}]}",
              () -> random.nextInt(3) == 0 ? "null" : inner.value().get());
      case 8 ->
          new Sample(
              "{'allOf':[" + inner.schema() + ",{'minLength':1,'minProperties':1}]}",
              inner.value());
      default -> inner;
    };
  }

  private static Sample object(RandomData data, int depth) {
    Sample a = sample(data, depth + 1);
    Sample b = sample(data, depth + 1);
    Map<String, Supplier<String>> members =
        new TreeMap<>(Map.of("a", a.value(), "b", b.value(), "c", () -> "1"));
    return new Sample(
        "{'type':'object','additionalProperties':false,'required':['a'],'properties':{'a':"
            + a.schema()
            + ",'b':"
            + b.schema()
            + "}}",
        () ->
            members.entrySet().stream()
                .filter(member -> (data.random().nextInt(12) == 0) == member.getKey().equals("c"))
                .map(member -> "\"" + member.getKey() + "\":" + member.getValue().get())
                .collect(joining(",", "{", "}")));
  }

  private static Schema library(String schema) {
    SchemaRegistryConfig config =
        SchemaRegistryConfig.builder().formatAssertionsEnabled(true).build();
    return SchemaRegistry.withDefaultDialect(
            SpecificationVersion.DRAFT_2020_12, registry -> registry.schemaRegistryConfig(config))
        .getSchema(MAPPER.readTree(schema));
  }
}
