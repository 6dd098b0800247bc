package dev.joist.converter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.core.testing.RandomData;
import dev.joist.inference.Input;
import dev.joist.inference.Result;
import dev.joist.inference.testing.Samples;
import dev.joist.validator.Contract;
import dev.joist.validator.Profile;
import dev.joist.validator.Validator;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

/**
 * Converts random data and reads it back. Chunks and row groups are tiny, so that small inputs meet
 * the schema changes that large inputs do.
 */
class ConversionProperties {
  private static final Validator LENIENT = Validator.builder().profile(Profile.LENIENT).build();

  private Path output;

  @BeforeProperty
  void chooseOutput() throws IOException {
    output = Files.createTempFile("joist", ".parquet");
  }

  @AfterProperty
  void removeOutput() throws IOException {
    Files.deleteIfExists(output);
  }

  @Property(seed = "1", tries = 400)
  void anyDataComesBackUnchanged(@ForAll long seed) throws IOException, SQLException {
    RandomData data = new RandomData(seed);
    List<Map<String, Object>> records = data.records();
    byte[] text = data.write(records).getBytes(UTF_8);
    Input input =
        data.random().nextBoolean()
            ? Input.of(text)
            : Input.builder().stream("<bytes>", new ByteArrayInputStream(text)).build();

    Result result = convert(input, new Random(seed), /* byteScanner= */ true, 2);

    assertEquals(LENIENT.validate(Input.of(text)), result.withOutputs(List.of()));
    if (result.ok()) {
      DuckDb.assertHolds(records, result.schema().orElseThrow(), output);
      ParquetJava.assertHolds(records, output);
    } else {
      assertEquals("limit", result.findings().get(0).rule());
    }
  }

  @Property(seed = "4", tries = 6)
  void aColumnChunkOfSeveralPagesComesBackUnchanged(@ForAll long seed) throws IOException {
    RandomData data = new RandomData(seed);
    List<Map<String, Object>> records = new ArrayList<>();
    for (Map<String, Object> record : data.records()) {
      record.put("long", List.of("x".repeat(2_000) + records.size()));
      records.addAll(Collections.nCopies(600, record));
      if (records.size() > 3_000) {
        break;
      }
    }
    Validator lenient = Validator.builder().profile(Profile.LENIENT).build();
    Converter.builder()
        .validator(lenient)
        .overwrite(true)
        .build()
        .convert(Samples.json(data.writeLines(records)), output)
        .orThrow();
    ParquetJava.assertHolds(records, output);
    assertTrue(ParquetJava.mostPages(output) > 1);
  }

  @Property(seed = "2", tries = 300)
  void neitherThreadsNorTheParserChangeTheBytes(@ForAll long seed) throws IOException {
    RandomData data = new RandomData(seed);
    String text = data.write(data.records());
    Input input = Input.of(data.random().nextBoolean() ? text.getBytes(UTF_8) : data.damage(text));

    Result byJackson = convert(input, new Random(seed), /* byteScanner= */ false, 1);
    byte[] bytes = Files.readAllBytes(output);

    assertEquals(byJackson, convert(input, new Random(seed), /* byteScanner= */ true, 4));
    assertArrayEquals(bytes, Files.readAllBytes(output));
  }

  /** The contract comes from the first few records, so the later ones break it in every way. */
  @Property(seed = "3", tries = 200)
  void rowsPlusRejectsAreTheInput(@ForAll long seed) throws IOException, SQLException {
    RandomData data = new RandomData(seed);
    List<Map<String, Object>> records = data.records();
    Result early =
        LENIENT.validate(Samples.json(data.writeLines(records.subList(0, 1 + records.size() / 3))));
    net.jqwik.api.Assume.that(early.ok());
    List<String> lines =
        data.writeLines(records)
            .lines()
            .map(line -> data.random().nextInt(10) == 0 ? "?" + line : line)
            .toList();
    Validator.Builder validator =
        Validator.builder().contract(Contract.parse(SchemaFormat.JSON_SCHEMA.render(early)));
    Path rejects = output.resolveSibling(output.getFileName() + ".rejects");
    Converter converter =
        Converter.builder()
            .validator(validator.profile(Profile.LENIENT).build())
            .rejects(rejects)
            .maxRejectsPercent(100)
            .overwrite(true)
            .build();
    String text = String.join("\n", lines);
    Result result =
        new SmallRuns(300, true, 2, 900, 1)
            .convert(converter, Samples.named("a.jsonl", text), output);
    net.jqwik.api.Assume.that(result.ok());
    List<Object> setAside = RandomData.parse(Files.readString(rejects));
    Files.delete(rejects);
    List<Map<String, Object>> kept = new ArrayList<>(records);
    List<String> sent = text.lines().toList();
    for (int i = setAside.size() - 1; i >= 0; i--) {
      Map<?, ?> reject = (Map<?, ?>) setAside.get(i);
      int index = Integer.parseInt(((RandomData.Literal) reject.get("line")).text()) - 1;
      assertEquals(sent.get(index), reject.get("record"));
      kept.remove(index);
    }
    assertEquals(setAside.size(), result.rejects());
    DuckDb.assertHolds(kept, result.schema().orElseThrow(), output);
  }

  private Result convert(Input input, Random random, boolean byteScanner, int threads) {
    Codec codec = List.of(Codec.values()).get(random.nextInt(Codec.values().length));
    return SmallRuns.of(random, byteScanner, threads)
        .convert(
            Converter.builder().validator(LENIENT).compression(codec).overwrite(true).build(),
            input,
            output);
  }
}
